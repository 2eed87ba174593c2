import { execFileSync } from "node:child_process";
import { join } from "node:path";

// Arranges what no page can.
export function sql(server, statement) {
  const socket = join(server.dataDir, "postgres");
  execFileSync("psql", ["-qh", socket, "-U", "emberwake", "-c", statement, "postgres"]);
}
