/** Picks what to do for an event by its type. */

/**
 * The events of one type.
 * @template {{type: string}} Event
 * @template {Event["type"]} Type
 * @typedef {Extract<Event, {type: Type}>} OfType
 */

/**
 * @template {{type: string}} Event
 * @template [Result=void]
 * @typedef {{[Type in Event["type"]]?: (event: OfType<Event, Type>) => Result}} Handlers
 */

/**
 * @template {{type: string}} Event
 * @template Result
 * @param {Handlers<NoInfer<Event>, Result>} handlers
 * @param {Event} event
 * @returns {Result | undefined} Undefined if its type has no handler.
 */
export function dispatch(handlers, event) {
  const byType = /** @type {Record<string, ((event: Event) => Result) | undefined>} */ (handlers);
  return byType[event.type]?.(event);
}
