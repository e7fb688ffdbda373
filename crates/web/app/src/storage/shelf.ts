// The visitor's work, in IndexedDB.

import { computed, signal } from "@preact/signals";
import { createStore, del, get, promisifyRequest, type UseStore, values } from "idb-keyval";
import { local } from "./local.ts";
import { reportTrouble, trouble } from "./trouble.ts";

export interface Item<T> {
  id: string;
  /** When it was last changed, in milliseconds. It rises with each change. */
  changed: number;
  value: T;
}

interface Stored<T> extends Item<T> {
  /** The tab that changed it. */
  writer: string;
  /** The `changed` of the last version by another tab that the writer had seen. */
  basis: number | undefined;
}

const newId = () => crypto.getRandomValues(new BigUint64Array(1)).join("");
const THIS_TAB = newId();

/**
 * Items of one kind, which must be plain JSON. A change shows at once, is written behind, and reaches
 * every other tab. If two tabs change an item at the same moment, the older version is kept as a copy.
 */
export class Shelf<T> {
  #items = signal(new Map<string, Stored<T>>());
  /** The changes that the database does not have yet. */
  #unwritten = new Map<string, Stored<T>>();
  #store: UseStore;
  #otherTabs: BroadcastChannel;
  #journal: string;

  /** Every item, the latest first. */
  readonly items = computed<Item<T>[]>(() => [...this.#items.value.values()].sort((a, b) => b.changed - a.changed));
  /** Settles once the stored items are here, or storage is known to be off. */
  readonly ready: Promise<void>;

  constructor(name: string) {
    this.#store = createStore(`coldroll.${name}`, "items");
    this.#journal = `unwritten.${name}.`;
    this.#otherTabs = new BroadcastChannel(`coldroll.${name}`);
    this.#otherTabs.onmessage = ({ data: id }) => this.#reread(id).catch(reportTrouble);
    this.ready = this.#open().catch(reportTrouble);
    addEventListener("pagehide", () => this.#writeJournal());
    document.addEventListener("visibilitychange", () => this.#writeJournal());
  }

  get(id: string): T | undefined {
    return this.#items.value.get(id)?.value;
  }

  /** Adds an item, and gives its id. */
  add(value: T): string {
    // A browser that is short of room may delete what is stored. Some ask the visitor, so wait for a second item.
    if (this.#items.peek().size === 1) navigator.storage?.persist?.().catch(() => {});
    const id = newId();
    this.put(id, value);
    return id;
  }

  put(id: string, value: T): void {
    const last = this.#items.peek().get(id);
    const changed = Math.max(Date.now(), (last?.changed ?? 0) + 1);
    const basis = last?.writer === THIS_TAB ? last.basis : last?.changed;
    const item = { id, changed, value, writer: THIS_TAB, basis };
    this.#show(id, item);
    this.#unwritten.set(id, item);
    this.#write(item).catch(reportTrouble);
  }

  remove(id: string): void {
    this.#show(id, undefined);
    this.#forget(id);
    this.#delete(id).catch(reportTrouble);
  }

  async #open(): Promise<void> {
    for (const key of local.keys(this.#journal)) {
      const item = local.getJson(key) as Stored<T> | undefined;
      if (!item?.id) continue;
      this.#show(item.id, item);
      this.#unwritten.set(item.id, item);
    }
    await Promise.all([...this.#unwritten.values()].map((item) => this.#write(item).catch(reportTrouble)));
    const items = [...(await values<Stored<T>>(this.#store)), ...this.#unwritten.values()];
    this.#items.value = new Map(items.map((item) => [item.id, item]));
  }

  async #write(item: Stored<T>): Promise<void> {
    const copyId = await this.#store("readwrite", async (store) => {
      const stored: Stored<T> | undefined = await promisifyRequest(store.get(item.id));
      const [older, newer] = stored && stored.changed > item.changed ? [item, stored] : [stored, item];
      const isRival = stored && stored.writer !== item.writer && older?.changed !== newer.basis;
      const copy = isRival && JSON.stringify(stored.value) !== JSON.stringify(item.value) && { ...older, id: newId() };
      if (copy) store.put(copy, copy.id);
      store.put(newer, item.id);
      await promisifyRequest(store.transaction);
      return copy ? copy.id : undefined;
    });
    if (this.#unwritten.get(item.id) === item) this.#forget(item.id);
    if (this.#unwritten.size === 0 && trouble.peek() === "full") trouble.value = undefined;
    for (const id of copyId ? [item.id, copyId] : [item.id]) {
      this.#otherTabs.postMessage(id);
      if (copyId) await this.#reread(id);
    }
  }

  /** Deleting makes room, so what could not be written is tried again. */
  async #delete(id: string): Promise<void> {
    await del(id, this.#store);
    this.#otherTabs.postMessage(id);
    await Promise.all([...this.#unwritten.values()].map((item) => this.#write(item)));
  }

  async #reread(id: string): Promise<void> {
    const stored = await get<Stored<T>>(id, this.#store);
    if (!this.#unwritten.has(id)) this.#show(id, stored);
  }

  /** A closing page cannot wait for the database, so the next one finishes its writes from here. */
  #writeJournal(): void {
    for (const [id, item] of this.#unwritten) local.set(this.#journal + id, JSON.stringify(item));
  }

  #forget(id: string): void {
    this.#unwritten.delete(id);
    local.remove(this.#journal + id);
  }

  #show(id: string, item: Stored<T> | undefined): void {
    const items = new Map(this.#items.peek());
    if (item) items.set(id, item);
    else items.delete(id);
    this.#items.value = items;
  }
}
