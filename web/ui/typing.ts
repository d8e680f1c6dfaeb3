/** Whose a key press is: a field's, or the page's. */

/** A field that holds no unfinished typing has `data-settled`. */
export function isTyping({ target, key, ctrlKey, metaKey }: KeyboardEvent) {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  if (target instanceof HTMLInputElement && target.hasAttribute("data-settled")) {
    const allSelected = target.selectionStart === 0 && target.selectionEnd === target.value.length;
    if (ctrlKey || metaKey ? /^[zyso]$/i.test(key) : key === " " && allSelected) return false;
  }
  return target.matches("input:not([type=checkbox], [type=range]), select, textarea");
}
