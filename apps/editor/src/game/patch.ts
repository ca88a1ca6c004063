// Makes some elements look like newly built ones, while keeping them. The focus, a half-typed number, a selection of
// text and the scroll position therefore survive an update.
import type {Child} from '../ui/dom';

/** Siblings are matched by `data-key` if they have one, and otherwise in their order. */
function identityOf(node: Node): string {
    return `${node.nodeName} ${node instanceof HTMLElement ? node.dataset.key ?? '' : ''}`;
}

function patchElement(kept: Element, wanted: Element): void {
    // A field that is in use is left alone, or its list would close and its text would be replaced.
    if (kept === document.activeElement && kept.matches('select, input[type=number], input[type=color]')) return;
    for (const name of kept.getAttributeNames()) {
        if (!wanted.hasAttribute(name) && name !== 'open') kept.removeAttribute(name);
    }
    for (const {name, value} of wanted.attributes) {
        if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
    }
    if (kept instanceof HTMLElement && wanted instanceof HTMLElement)
        Object.assign(kept, {onclick: wanted.onclick, onchange: wanted.onchange});
    // A list forgets its choice when its options are moved, so that is read first.
    const {value, checked} = wanted as HTMLInputElement;
    patchChildren(kept, ...wanted.childNodes);
    if (kept instanceof HTMLInputElement) kept.checked = checked;
    if ((kept instanceof HTMLInputElement || kept instanceof HTMLSelectElement) && kept.value !== value)
        kept.value = value;
}

/** Of an element's listeners, only `onclick` and `onchange` are brought up to date. */
export function patchChildren(parent: Element, ...children: Child[]): void {
    const unused = [...parent.childNodes];
    const nodes = children.filter((child): child is Node|string => !!child).map(child => {
        const wanted = typeof child === 'string' ? new Text(child) : child, identity = identityOf(wanted);
        const index = unused.findIndex(node => identityOf(node) === identity);
        if (index < 0) return wanted;
        const [kept] = unused.splice(index, 1);
        if (kept instanceof Element)
            patchElement(kept, wanted as Element);
        else if (kept.nodeValue !== wanted.nodeValue)
            kept.nodeValue = wanted.nodeValue;
        return kept;
    });
    for (const node of unused) node.remove();
    nodes.forEach((node, index) => {
        if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    });
}
