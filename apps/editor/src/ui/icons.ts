// Each icon is one stroked path, on a square of 20 units. They are in alphabetical order.
const paths = {
    add: 'M10 4v12M4 10h12',
    back: 'M12 4l-6 6 6 6',
    book: 'M10 5C8 3.5 5 3.5 3 4v11c2-.5 5-.5 7 1 2-1.5 5-1.5 7-1V4c-2-.5-5-.5-7 1v11',
    brush: 'M17 3l-8 8M9 11c-3-1-4 1-4 3 0 1-1 2-2 2 4 2 8 0 6-5',
    check: 'M4 10.5l4 4 8-9',
    close: 'M5 5l10 10M15 5L5 15',
    compass: 'M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15M13 7l-1.8 4.2L7 13l1.8-4.2z',
    down: 'M5 8l5 5 5-5',
    download: 'M10 3v10M6 9l4 4 4-4M4 17h12',
    edit: 'M4 16l1-4 8-8 3 3-8 8z',
    error: 'M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15M7.5 7.5l5 5M12.5 7.5l-5 5',
    file: 'M5 2.5h6l4 4v11H5zM11 2.5v4h4',
    flask: 'M7.5 3h5M8.5 3v5L4 16.5h12L11.5 8V3M6.5 12.5h7',
    folder: 'M2.5 4.5h5l2 2h8v9h-15z',
    forward: 'M8 4l6 6-6 6',
    link: 'M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 015 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 01-5-5L6 9',
    map: 'M3 5l4.5-2 5 2L17 3v12l-4.5 2-5-2L3 17zM7.5 3v12M12.5 5v12',
    more: 'M4.5 10h.01M10 10h.01M15.5 10h.01',
    pause: 'M7 4v12M13 4v12',
    picture: 'M3 4h14v12H3zM3 13l4-4 4 4 2-2 4 4M13 7.5h.01',
    play: 'M6 4l10 6-10 6z',
    redo: 'M13 4l4 4-4 4M17 8H8a4 4 0 000 8h2',
    restart: 'M4 3.5V8h4.5M4.3 8A6.2 6.2 0 114 11.5',
    search: 'M9 3.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11M13 13l4 4',
    sound: 'M3 8v4h3l4 4V4L6 8zM13 7.5a3.5 3.5 0 010 5M15 5a7 7 0 010 10',
    stop: 'M5 5h10v10H5z',
    theme: 'M16.5 12A7 7 0 018 3.5 7 7 0 1016.5 12',
    trash: 'M4 6h12M8 6V3.5h4V6M5.5 6l.7 11h7.6l.7-11',
    undo: 'M7 4L3 8l4 4M3 8h9a4 4 0 010 8h-2',
    upload: 'M10 13V3M6 7l4-4 4 4M4 17h12',
    warning: 'M10 3l8 14H2zM10 8v4M10 14.5h.01',
};

export type IconName = keyof typeof paths;

export function icon(name: IconName): SVGSVGElement {
    const space = 'http://www.w3.org/2000/svg';
    const picture = document.createElementNS(space, 'svg'), path = document.createElementNS(space, 'path');
    picture.setAttribute('viewBox', '0 0 20 20');
    picture.setAttribute('class', `icon icon-${name}`);
    picture.setAttribute('aria-hidden', 'true');
    path.setAttribute('d', paths[name]);
    picture.append(path);
    return picture;
}
