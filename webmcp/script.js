// Offers the site's tools to an agent in this browser. Load it with <script type="module">.
// Whatever comes from the server or the agent goes into the page as text.

const toolsURL = new URL("tools", import.meta.url).href;

function ask(url, init = {}, headers = {}) {
  return fetch(url, {
    ...init,
    mode: "same-origin",
    redirect: "manual", // to a sign-in page
    headers: { "Webmcp-Request": "1", "Content-Type": "application/json", ...headers },
  });
}

async function post(tool, body, signal, headers) {
  const response = await ask(`${toolsURL}/${tool.name}`, { method: "POST", body, signal }, headers);
  if (response.ok) return { result: await response.json() };
  // The site's own session check may answer first, with a page.
  if (response.type === "opaqueredirect" || response.status === 401) {
    return { code: "unauthorized", detail: "The user is not signed in, and has to sign in again." };
  }
  return response.json().catch(() => ({ code: "unavailable", detail: `The server answered ${response.status}.` }));
}

async function execute(tool, input, signal) {
  const body = JSON.stringify(input ?? {});
  let answer = await post(tool, body, signal);
  if (answer.approval) {
    answer = (await confirm(tool, answer.approval.message, signal))
      ? await post(tool, body, signal, { "Approval-State": answer.approval.state })
      : { code: "approval_denied", detail: "The user did not approve the call. Nothing was done." };
  }
  // A browser does not pass on the text of what is thrown.
  if (answer.code) return { error: { code: answer.code, message: answer.detail } };
  if (!tool.annotations.readOnlyHint) await showChange(tool, answer.result);
  return answer.result;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

let lastQuestion = Promise.resolve();

// One question at a time, so that none slides under the pointer in the place of another.
function confirm(tool, message, signal) {
  lastQuestion = lastQuestion.then(() => !signal?.aborted && showDialog(tool, message, signal));
  return lastQuestion;
}

function showDialog(tool, message, signal) {
  const text = element("pre", {}, message);
  Object.assign(text.style, { whiteSpace: "pre-wrap", overflowWrap: "anywhere", maxHeight: "60vh", overflow: "auto" });
  const refuse = element("button", { type: "button", value: "refuse", autofocus: true }, "Refuse");
  const approve = element("button", { type: "button", value: "approve", disabled: true }, "Approve");
  const title = `An agent asks: ${tool.title ?? tool.name}`;
  const dialog = element("dialog", { className: "webmcp-approval", ariaLabel: title }, element("h2", {}, title), text, refuse, " ", approve);
  document.body.append(dialog);
  dialog.showModal();
  setTimeout(() => (approve.disabled = false), 500); // past a click that was meant for the page

  return new Promise((resolve) => {
    let approved = false;
    approve.addEventListener("click", (event) => {
      if (!event.isTrusted) return;
      approved = true;
      dialog.close();
    });
    refuse.addEventListener("click", () => dialog.close());
    signal?.addEventListener("abort", () => dialog.close());
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(approved);
    });
  });
}

const notice = element("p", { className: "webmcp-status", role: "status" });

async function showChange(tool, result) {
  const event = new CustomEvent("webmcp:changed", { cancelable: true, detail: { tool: tool.name, result } });
  if (!document.dispatchEvent(event)) return;
  const refreshed = await refresh().catch(() => false);
  notice.textContent = `An agent has done this: ${tool.title ?? tool.name}.${refreshed ? "" : " Reload the page to see it."}`;
  (document.querySelector("main") ?? document.body).prepend(notice);
}

// refresh loads the marked parts of the page anew. It leaves one in which the user has typed, or that holds a refused form.
async function refresh() {
  const parts = [...document.querySelectorAll("[data-webmcp-refresh][id]")];
  if (parts.length === 0) return false;
  // The address that a refused form leaves the page at may redirect.
  const response = await fetch(location.href, { mode: "same-origin", cache: "no-store" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const replaceable = parts.filter((part) => response.ok && page.getElementById(part.id) && !isEdited(part));
  for (const part of replaceable) part.replaceWith(page.getElementById(part.id));
  return replaceable.length === parts.length;
}

const edited = new WeakSet();
const isEdited = (part) =>
  part.querySelector('form [aria-invalid="true"], form [role="alert"]') ||
  [...part.querySelectorAll("input, textarea, select")].some((field) => edited.has(field));

async function register(context) {
  document.addEventListener("input", (event) => edited.add(event.target));
  const response = await ask(toolsURL);
  if (!response.ok) return;
  for (const tool of (await response.json()).tools) {
    await context.registerTool({ ...tool, execute: (input, options) => execute(tool, input, options?.signal) });
  }
}

if (document.modelContext) await register(document.modelContext);
