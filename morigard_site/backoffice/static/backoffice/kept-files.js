// A server cannot fill a file field in, so the browser keeps a copy of the files until the page that answers them.

/** @typedef {{field: string, name: string, type: string, bytes: ArrayBuffer}} KeptFile */

const STORE = "files";
// Names this tab's files by the time at which they were kept.
const KEPT_AT = "morigard.admin.filesKeptAt";
const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {ParentNode} within */
const fileFields = (within) => /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll("input[type=file]")]);

/** @param {HTMLFormElement} form */
export function filesIn(form) {
  return fileFields(form).flatMap((input) => [...(input.files ?? [])].map((file) => ({ field: input.name, file })));
}

/** @param {HTMLFormElement} form */
export async function keepFiles(form) {
  const chosen = filesIn(form);
  if (!chosen.length) return;
  try {
    // As bytes, because Safari cannot store a file in a private window.
    const copies = await Promise.all(
      chosen.map(async ({ field, file }) => ({
        field,
        name: file.name,
        type: file.type,
        bytes: await file.arrayBuffer(),
      })),
    );
    const now = Date.now();
    await inStore((store) => store.put(copies, now));
    sessionStorage.setItem(KEPT_AT, String(now));
  } catch {
    // With no storage, a refusal asks for the files again.
  }
}

/** Put the files back if this page refused them, and in any case forget them. */
export async function restoreFiles() {
  const copies = await takeCopies().catch(() => []);
  const [lost, kept] = ["files-lost", "files-kept"].map((id) => document.getElementById(id));
  if (!lost || !kept || !copies.length) return;
  for (const input of fileFields(document)) {
    const transfer = new DataTransfer();
    for (const { field, name, type, bytes } of copies) {
      if (field === input.name) transfer.items.add(new File([bytes], name, { type }));
    }
    input.files = transfer.files;
  }
  lost.hidden = true;
  kept.hidden = false;
  kept.querySelector("button")?.addEventListener("click", () => {
    for (const input of fileFields(document)) input.value = "";
    kept.hidden = true;
  });
}

/** @returns {Promise<KeptFile[]>} */
async function takeCopies() {
  const keptAt = Number(sessionStorage.getItem(KEPT_AT));
  if (!keptAt) return [];
  sessionStorage.removeItem(KEPT_AT);
  const copies = await inStore((store) => {
    const reading = store.get(keptAt);
    store.delete(keptAt);
    store.delete(IDBKeyRange.upperBound(Date.now() - DAY_MS)); // left by tabs that were closed while sending
    return reading;
  });
  return copies ?? [];
}

/**
 * Run one transaction, and give the result of the request that `work` returns.
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function inStore(work) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("morigard.admin");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite");
    const request = work(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    database.close(); // once the transaction has ended
  });
}
