const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const [command, ...args] = workspace.getConfiguration("msggen").get("command");
  client = new LanguageClient("msggen", { command, args }, { documentSelector: ["pascal"] });
  return client.start();
};

exports.deactivate = () => client?.stop();
