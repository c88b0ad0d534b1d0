// The club's page: replies that are dropped or pasted, and what became of each.

import { byId, element, on, requestPage, showAlert, showNotice } from "./page.js";
import { onFiles, upload } from "./upload.js";

const { file } = document.querySelector("main").dataset;
const dropped = new Set(new URLSearchParams(location.search).getAll("dropped"));

/** Draws the replies and all that follows from them again, and leaves the rest as the leader has it. */
async function refresh() {
  const address = `club?${new URLSearchParams([["file", file], ...[...dropped].map((name) => ["dropped", name])])}`;
  const page = await requestPage(address);
  for (const part of document.querySelectorAll("[data-refresh]")) part.replaceWith(page.getElementById(part.id));
  history.replaceState(null, "", address);
}

function tell(heading, lines, className) {
  const items = [...new Set(lines)].map((line) => element("li", { dir: "auto" }, line));
  return items.length ? element("div", { className }, element("b", {}, heading), element("ul", {}, ...items)) : "";
}

/** Whether every reply in the files could be read. */
async function take(files) {
  const answers = await upload(files, "club-replies", { file });
  const all = (key) => answers.flatMap((answer) => answer[key] ?? []);
  const problems = [...answers.problems, ...all("problems")];
  showAlert("upload");
  for (const name of all("files")) dropped.add(name);
  await refresh().catch((error) => showNotice("upload", [error.message]));
  byId("taken").replaceChildren(
    all("added").length ? element("p", { className: "callout", dir: "auto" }, `Added: ${all("added").join(", ")}.`) : "",
    tell("Not taken", problems, "callout warning"),
    tell("Please note", all("notes"), "callout"),
  );
  return !problems.length;
}

onFiles(take);
on("submit", "#paste", async (_, event) => {
  event.preventDefault();
  if (await take([new File([byId("pasted").value], "Pasted text")])) byId("pasted").value = "";
});
