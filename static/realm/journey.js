/** A walk of many steps: it sends the command on the goal's tile whenever the hero can move. */

export class Journey {
  #goal = "";
  #isStepping = false;
  #send;

  /** @param {(text: string) => Promise<boolean>} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {string} goal A tile's id, or "" to stop. */
  headFor(goal) {
    this.#goal = goal;
    return this.proceed();
  }

  /** Call it only on a page that is up to date: under attack, a step is a flight. */
  async proceed() {
    const tile = document.getElementById(this.#goal);
    const step = document.querySelector("#fight") ? null : tile?.getAttribute("value");
    if (!step) this.#goal = "";
    mark(step ? tile : null);
    if (!step || this.#isStepping || !document.querySelector('#map[data-move-in="0"]')) return;
    this.#isStepping = true;
    const hasMoved = await this.#send(step);
    this.#isStepping = false;
    if (!hasMoved) await this.headFor("");
  }
}

/** @param {HTMLElement | null} goal */
function mark(goal) {
  document.querySelector(".tile.goal")?.classList.remove("goal");
  goal?.classList.add("goal");
  const halt = document.getElementById("halt");
  if (!halt) return;
  halt.hidden = !goal;
  if (goal) halt.textContent = `Stop walking to ${goal.dataset.place}`;
}

/** Scrolls a map that is larger than its frame to my hero. */
export function centreMap() {
  const [map, mine] = [document.querySelector("#map"), document.querySelector(".tile.mine")];
  if (!map || !mine) return;
  const [frame, tile] = [map.getBoundingClientRect(), mine.getBoundingClientRect()];
  map.scrollBy(
    tile.x + tile.width / 2 - frame.x - frame.width / 2,
    tile.y + tile.height / 2 - frame.y - frame.height / 2,
  );
}
