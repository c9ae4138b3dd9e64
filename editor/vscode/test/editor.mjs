// Runs the bundled extension against stand-ins for VS Code, the language client and the program.
import { createRequire } from "node:module";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { buildSync } from "esbuild";

const require = createRequire(import.meta.url);
const { outputFiles } = buildSync({
  entryPoints: [join(import.meta.dirname, "../src/extension.ts")],
  bundle: true,
  platform: "node",
  packages: "external",
  write: false,
});

/** `failure` is the code with which running the program fails, if it does. */
export async function open({ settings = {}, isTrusted = true, failure } = {}) {
  const editor = { failure, clients: [], errors: [], commands: {}, runs: 0 };
  editor.running = () => editor.clients.filter((client) => client.running);
  const workspace = {
    isTrusted,
    workspaceFolders: [{ uri: { scheme: "file", fsPath: "/my-set" } }],
    getConfiguration: (section) => ({ get: (key, otherwise) => settings[`${section}.${key}`] ?? otherwise }),
    createFileSystemWatcher: (glob) => ({ glob }),
    onDidGrantWorkspaceTrust(listener) {
      editor.trust = () => {
        workspace.isTrusted = true;
        return listener();
      };
    },
    onDidChangeConfiguration(listener) {
      editor.set = (key, value) => {
        settings[key] = value;
        return listener({ affectsConfiguration: (section) => key.startsWith(`${section}.`) });
      };
    },
  };
  class LanguageClient {
    constructor(_id, _name, server, options) {
      editor.clients.push(Object.assign(this, { server, options }));
    }
    async start() {
      this.running = true;
    }
    async dispose() {
      this.running = false;
      if (this.hangs) throw new Error("timed out");
    }
  }
  const standIns = {
    vscode: {
      workspace,
      window: { createOutputChannel: () => ({}), showErrorMessage: (text) => editor.errors.push(text) },
      commands: { registerCommand: (id, run) => (editor.commands[id] = run) },
    },
    "vscode-languageclient/node": { LanguageClient },
    "node:child_process": {
      execFile(_command, _args, _options, done) {
        editor.runs += 1;
        done(editor.failure && { code: editor.failure });
      },
    },
  };
  const module = {};
  compileFunction(outputFiles[0].text, ["module", "require"])(module, (name) => standIns[name] ?? require(name));
  await module.exports.activate({ subscriptions: [] });
  editor.close = module.exports.deactivate;
  return editor;
}
