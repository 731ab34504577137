const { execFile } = require("child_process");
const { commands, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

// Why `command lsp` cannot serve, if it cannot. The client would say only that it has no connection.
function obstacle(command) {
  return new Promise((resolve) => {
    const cwd = workspace.workspaceFolders?.[0]?.uri.fsPath;
    const server = execFile(command, ["lsp"], { cwd, timeout: 30_000 }, (error, stdout, stderr) => {
      if (typeof error?.code === "string") {
        resolve(`Cannot run "${command}". Set lorelaw.path to the program, which may be in a virtual environment.`);
      } else {
        resolve(error?.code ? stderr || stdout : "");
      }
    });
    server.stdin?.end();
  });
}

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

async function start() {
  await stop();
  const command = workspace.getConfiguration("lorelaw").get("path") || "lorelaw";
  const problem = await obstacle(command);
  if (problem) {
    window.showErrorMessage(problem, "Open settings").then((chosen) => {
      if (chosen) commands.executeCommand("workbench.action.openSettings", "lorelaw.path");
    });
    return;
  }
  const documentSelector = [{ language: "law" }];
  client = new LanguageClient("lorelaw", "lorelaw", { command, args: ["lsp"] }, { documentSelector });
  await client.start();
}

exports.activate = (context) => {
  let started = start();
  const watching = workspace.onDidChangeConfiguration((change) => {
    // One start at a time, or a path that is being typed could leave two servers running.
    if (change.affectsConfiguration("lorelaw.path")) started = started.then(start, start);
  });
  context.subscriptions.push(watching);
  return started;
};

exports.deactivate = stop;
