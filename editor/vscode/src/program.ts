import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { workspace } from "vscode";
import type { Executable } from "vscode-languageclient/node";

/** The server's command line. It names no transport: stdio is the default, and naming it would add `--stdio`. */
export function program(): Executable {
  const settings = workspace.getConfiguration("cardwright");
  const folder = workspace.workspaceFolders?.[0]?.uri;
  return {
    command: settings.get("path", "").trim() || "cardwright",
    args: ["lsp", ...settings.get<string[]>("packs", []).flatMap((pack) => ["--pack", pack])],
    options: { cwd: folder?.scheme === "file" ? folder.fsPath : undefined },
  };
}

/** Throws what to do if the program cannot serve. The client would only report a broken connection. */
export async function check({ command, options }: Executable): Promise<void> {
  try {
    await promisify(execFile)(command, ["lsp", "--help"], { cwd: options?.cwd, timeout: 10_000 });
  } catch (cause) {
    const advice =
      (cause as NodeJS.ErrnoException).code === "ENOENT"
        ? `The program "${command}" was not found. Install Cardwright, or set cardwright.path to where it is.`
        : `"${command} lsp" does not run. Update Cardwright, or correct cardwright.path.`;
    throw new Error(advice, { cause });
  }
}
