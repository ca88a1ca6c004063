// Short messages in a corner of the window.
import {messageOf} from '../wording';

import {button, element, iconButton} from './dom';
import {icon} from './icons';

const shownMs = 7000;
const list = element('div', {className: 'notices', attributes: {'aria-live': 'polite'}});

export interface NoticeOptions {
    /** An error stays until it is dismissed. */
    isError?: boolean;
    action?: {label: string, run: () => unknown};
}

/** Returns a function that takes the notice away. */
export function notify(text: string, {isError = false, action}: NoticeOptions = {}): () => void {
    const dismiss = (): void => notice.remove();
    const act = (): void => {
        dismiss();
        action?.run();
    };
    const notice = element(
        'div', {className: isError ? 'notice failed' : 'notice', attributes: {role: isError ? 'alert' : 'status'}},
        isError && icon('error'), element('p', {}, text), action && button(action.label, act),
        iconButton('close', 'Dismiss', dismiss));
    [...list.children].find(other => other.querySelector('p')?.textContent === text)?.remove();
    if (!list.isConnected) document.body.append(list);
    list.append(notice);
    if (!isError) setTimeout(dismiss, shownMs);
    return dismiss;
}

export function notifyFailure(error: unknown): void { notify(messageOf(error), {isError: true}); }

export const clearNotices = (): void => list.replaceChildren();

/** Replaces everything in the window but the notices. */
export const showScreen = (screen: HTMLElement): void => document.body.replaceChildren(screen, list);
