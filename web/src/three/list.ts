/** A list that is filled anew on every frame. An array that is emptied gives up its memory, and this does not. */
export class List<Item> {
  /** Those from `count` on are left over. */
  readonly items: Item[] = [];
  count = 0;

  push(item: Item): void {
    this.items[this.count++] = item;
  }
}
