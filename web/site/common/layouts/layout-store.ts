import { type LayoutJson, layouts } from "anyswipe";
import { showError } from "../dom/elements.ts";
import {
  addStorageListener,
  listStorageKeys,
  readStorageItem,
  writeStorageItem,
} from "../storage/storage.ts";
import { parseVersionedJson } from "../storage/versioned-json.ts";
import { getLayoutTitle, isLayout, stripDerivedFields, toCanonicalJson } from "./layout-file.ts";

export interface LayoutEntry {
  /** A built-in layout's name, or a user layout's id, which starts with "kept-". */
  id: string;
  title: string;
  layout: LayoutJson;
}

const storageKeyPrefix = "anyswipe.layout.";
const version = 1;
const unsupportedVersionMessage =
  "A kept layout is from a later version of Anyswipe. It is left as it is, and not shown.";

const readItem = (id: string) =>
  parseVersionedJson(readStorageItem(storageKeyPrefix + id), version);

/** Creates an id that sorts by creation time. `crypto.randomUUID` is unavailable on plain HTTP. */
function createLayoutId(): string {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return `kept-${Date.now().toString(36)}-${random.toString(36)}`;
}

const stripNumberSuffix = (title: string) => title.replace(/ \d+$/, "");

export const isBuiltIn = (id: string) => Object.hasOwn(layouts, id);

/**
 * The user's layouts in localStorage. Each is a separate item, so two tabs never overwrite each
 * other's layouts. Fires "change", followed by "externalchange" if another page may be the cause.
 */
class LayoutStore extends EventTarget {
  /** Layouts that could not be written to storage. They last until the page unloads. */
  readonly #unstoredLayouts = new Map<string, LayoutJson>();

  constructor() {
    super();
    addStorageListener((key) => {
      if (key !== null && !key.startsWith(storageKeyPrefix)) return;
      this.dispatchEvent(new Event("change"));
      this.dispatchEvent(new Event("externalchange"));
    });
  }

  listBuiltInLayouts(): LayoutEntry[] {
    return this.#listEntries(["qwerty", ...Object.keys(layouts)]);
  }

  /** The user's layouts, oldest first. */
  listUserLayouts(): LayoutEntry[] {
    const layoutKeys = listStorageKeys().filter((key) => key.startsWith(storageKeyPrefix));
    const ids = [
      ...layoutKeys.map((key) => key.slice(storageKeyPrefix.length)),
      ...this.#unstoredLayouts.keys(),
    ];
    return this.#listEntries(ids.sort());
  }

  /** The built-in or user layout with `id`. The core has not validated a user layout. */
  find(id: string): LayoutJson | undefined {
    if (isBuiltIn(id)) return layouts[id];
    if (this.#unstoredLayouts.has(id)) return this.#unstoredLayouts.get(id);
    const { fields, errorKind } = readItem(id);
    if (errorKind === "unsupportedVersion") showError(unsupportedVersionMessage);
    return isLayout(fields.layout) ? fields.layout : undefined;
  }

  /** Whether the item for `id` exists, but is neither a layout nor of a newer format version. */
  isCorrupt(id: string): boolean {
    return (
      !this.find(id) &&
      readStorageItem(storageKeyPrefix + id) !== null &&
      readItem(id).errorKind !== "unsupportedVersion"
    );
  }

  /** Whether the layout is in persistent storage, and not only in memory. */
  isStored(id: string): boolean {
    return !this.#unstoredLayouts.has(id);
  }

  /** Adds a layout and returns its id. A title that is in use gets a number. */
  add(layout: LayoutJson): string {
    const id = createLayoutId();
    this.save(id, this.#assignUniqueTitle(layout));
    return id;
  }

  /** Like `add`, but returns the id of an identical layout if any. Uses `preferredId` if unused. */
  addIfAbsent(layout: LayoutJson, preferredId = ""): string {
    const duplicate = this.#findDuplicate(layout);
    if (duplicate) return duplicate.id;
    const isIdAvailable =
      /^kept-[\w-]{1,40}$/.test(preferredId) &&
      this.isStored(preferredId) &&
      readStorageItem(storageKeyPrefix + preferredId) === null;
    if (!isIdAvailable) return this.add(layout);
    this.save(preferredId, this.#assignUniqueTitle(layout));
    return preferredId;
  }

  save(id: string, layout: LayoutJson): void {
    const file = stripDerivedFields(layout);
    const hasNewerVersion = readItem(id).errorKind === "unsupportedVersion";
    if (hasNewerVersion) showError(unsupportedVersionMessage);
    if (
      !hasNewerVersion &&
      writeStorageItem(storageKeyPrefix + id, JSON.stringify({ version, layout: file }))
    ) {
      this.#unstoredLayouts.delete(id);
    } else {
      this.#unstoredLayouts.set(id, file);
    }
    this.dispatchEvent(new Event("change"));
  }

  remove(id: string): void {
    this.#unstoredLayouts.delete(id);
    if (readItem(id).errorKind !== "unsupportedVersion")
      writeStorageItem(storageKeyPrefix + id, null);
    this.dispatchEvent(new Event("change"));
  }

  /** Returns an unused title for a copy of `layout`, such as "QWERTY copy" or "QWERTY copy 2". */
  getCopyTitle(layout: LayoutJson): string {
    return this.getUniqueTitle(`${getLayoutTitle(layout).replace(/ copy( \d+)?$/, "")} copy`);
  }

  /** `title`, numbered if a built-in or saved layout other than `ignoredId` has it. */
  getUniqueTitle(title: string, ignoredId?: string): string {
    const entries = [...this.listBuiltInLayouts(), ...this.listUserLayouts()].filter(
      ({ id }) => id !== ignoredId,
    );
    const usedTitles = new Set(entries.map((entry) => entry.title));
    const stem = usedTitles.has(stripNumberSuffix(title)) ? stripNumberSuffix(title) : title;
    let candidate = title;
    for (let number = 2; usedTitles.has(candidate); number++) candidate = `${stem} ${number}`;
    return candidate;
  }

  #assignUniqueTitle(layout: LayoutJson): LayoutJson {
    const title = this.getUniqueTitle(getLayoutTitle(layout));
    return title === getLayoutTitle(layout) ? layout : { ...layout, title };
  }

  /** The saved copy of `layout`, whose title may have been numbered when it was saved. */
  #findDuplicate(layout: LayoutJson): LayoutEntry | undefined {
    const title = getLayoutTitle(layout);
    const expected = toCanonicalJson({ ...layout, title });
    const copies = this.listUserLayouts().filter(
      (entry) => toCanonicalJson({ ...entry.layout, title }) === expected,
    );
    const exactMatch = copies.find((entry) => entry.title === title);
    if (exactMatch || this.getUniqueTitle(title) === title) return exactMatch;
    return copies.find((entry) =>
      [title, stripNumberSuffix(title)].includes(stripNumberSuffix(entry.title)),
    );
  }

  #listEntries(ids: string[]): LayoutEntry[] {
    return [...new Set(ids)].flatMap((id) => {
      const layout = this.find(id);
      return layout ? [{ id, title: String(getLayoutTitle(layout)), layout }] : [];
    });
  }
}

export const layoutStore = new LayoutStore();
