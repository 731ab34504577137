const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("lorelaw").get("path"), args: ["lsp"] };
  client = new LanguageClient("lorelaw", "lorelaw", server, { documentSelector: [{ language: "law" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();
