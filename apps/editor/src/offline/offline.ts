// Starts the service worker that keeps the site for working offline, and offers a new version when there is one.
import {notify} from '../ui/notices';

import type {WorkerRequest} from './service_worker';

// The worker downloads the templates and the web runtime, which must not slow the first moments of play.
const delayMs = 3000;

const send = (worker: ServiceWorker|null, request: WorkerRequest): void => worker?.postMessage(request);

async function register(): Promise<void> {
    const {serviceWorker} = navigator, registration = await serviceWorker.register('service_worker.js');
    // Another site may take this one's address, as on a port of this computer. The editor must then make way for it.
    void fetch('service_worker.js', {method: 'HEAD', cache: 'no-store'})
        .then(({status}) => status === 404 && registration.unregister(), () => undefined);
    const offerUpdate = (): void => {
        if (!registration.waiting || !registration.active) return;
        const action = {label: 'Reload', run: () => send(registration.waiting, {kind: 'update'})};
        notify('A new version of the editor is ready.', {action});
    };
    const watchInstall = (): void => registration.installing?.addEventListener('statechange', offerUpdate);
    registration.onupdatefound = watchInstall;
    watchInstall();
    offerUpdate();
    const {active} = await serviceWorker.ready;
    const version = document.querySelector<HTMLMetaElement>('meta[name=version]')?.content ?? '';
    send(active, {kind: 'adopt', version, fetched: performance.getEntriesByType('resource').map(({name}) => name)});
}

export function workOffline(engine: Promise<unknown>): void {
    // A page that is not served over HTTPS or from this machine has no service workers.
    if (!navigator.serviceWorker) return;
    let {controller} = navigator.serviceWorker;
    navigator.serviceWorker.oncontrollerchange = () => {
        // Every tab moves to a new version together, since the old one's files are gone.
        if (controller) location.reload();
        controller = navigator.serviceWorker.controller;
    };
    // If the browser refuses, the editor still works while there is a network.
    engine.then(() => new Promise(resolve => setTimeout(resolve, delayMs))).then(register).catch(() => undefined);
}
