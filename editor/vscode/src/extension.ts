import { commands, window, workspace, type ExtensionContext } from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";
import { check, program } from "./program";

let client: LanguageClient | undefined;
let queue = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  // Made once, so that restarts leave no watchers or output channels behind.
  const fileEvents = workspace.createFileSystemWatcher("**/*.{rhai,scenario,csv,tsv,xlsx,ods,txt,deck}");
  const outputChannel = window.createOutputChannel("Cardwright", { log: true });
  const options: LanguageClientOptions = {
    documentSelector: [
      { scheme: "file", language: "rhai" },
      { scheme: "file", language: "cardwright-scenario" },
      { scheme: "file", pattern: "**/decks/**/*.{txt,deck,csv,tsv}" },
    ],
    synchronize: { fileEvents },
    outputChannel,
  };
  const restart = () => inTurn(() => stop().then(() => start(options)));

  context.subscriptions.push(
    fileEvents,
    outputChannel,
    commands.registerCommand("cardwright.restart", restart),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("cardwright") && restart()),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return inTurn(stop);
}

/** Starts and stops must not overlap, or two quick changes would leave two servers. */
function inTurn(job: () => Promise<void>): Promise<void> {
  queue = queue.then(job).catch((error: unknown) => {
    void window.showErrorMessage(`Cardwright: ${error instanceof Error ? error.message : String(error)}`);
  });
  return queue;
}

async function start(options: LanguageClientOptions): Promise<void> {
  // The server runs the workspace's scripts.
  if (!workspace.isTrusted) return;
  const server = program();
  await check(server);
  client = new LanguageClient("cardwright", "Cardwright", server, options);
  await client.start();
}

async function stop(): Promise<void> {
  // A server that hangs or never started cannot stop cleanly, which must not keep the next from starting.
  await client?.dispose().catch(() => undefined);
  client = undefined;
}
