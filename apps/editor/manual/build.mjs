// usage: node build.mjs BUILD OUT
// Writes the manual into OUT as static pages that can be searched. It starts from the README and follows every link, so
// the examples and headers that the manual names can be read there too.
import fs from 'node:fs';
import {createRequire} from 'node:module';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

const here = path.dirname(fileURLToPath(import.meta.url)), root = path.join(here, '../../..');
const [build, out] = process.argv.slice(2).map(folder => path.resolve(folder));
const packages = path.join(build, 'editor-packages/node_modules'), load = createRequire(packages);
const {Marked} = load('marked');

const pictures = /\.(png|gif)$/, texts = /(\.(md|toml|txt|h|cpp|sh|py|yarn|po|inputs|cmake)|^LICENSE)$/;

/** @typedef {{page: string, heading: string, address: string, text: string}} Section */
/** @type {Section[]} What the search looks through. */
const sections = [];
/** The files and folders to write pages for, by their paths in the repository. It grows while it is read. */
const wanted = new Set(['README.md']);

/** @param {string} text */
const escapeHtml = text => text.replace(/[&<>"]/g, letter => `&#${letter.charCodeAt(0)};`);

/** @param {string} html */
function plainText(html) {
    const named = new Map([['amp', '&'], ['lt', '<'], ['gt', '>'], ['quot', '"']]);
    const spaced = html.replace(/<\/(td|th|p|li|pre)>/g, ' ').replace(/<[^>]*>/g, '');
    const text =
        spaced.replace(/&(#?)(\w+);/g, (_, hash, code) => hash ? String.fromCharCode(code) : named.get(code) ?? '');
    return text.replace(/\s+/g, ' ').trim();
}

/** @param {string} file */
const isFolder = file => fs.statSync(path.join(root, file)).isDirectory();

/** @param {string} file Returns the path of its page in OUT. */
function pageOf(file) {
    if (file === 'README.md') return 'index.html';
    if (pictures.test(file)) return file;
    return isFolder(file) ? `${file}/index.html` : `${file.replace(/\.md$/, '')}.html`;
}

/**
 * Returns the address of `file` as seen from the page of `from`, and sees to it that it is written.
 * @param {string} from
 * @param {string} file
 */
function addressOf(from, file) {
    wanted.add(file);
    return path.posix.relative(path.posix.dirname(pageOf(from)), pageOf(file))
        .split('/')
        .map(encodeURIComponent)
        .join('/');
}

/**
 * @param {string} code
 * @param {string} language
 */
function codeBlock(code, language) {
    const comment = {toml: '#.*', sh: '(?<= )#.*', cpp: '//.*', h: '//.*'}[language];
    const parts = comment ? code.split(new RegExp(`("(?:[^"\\\\\\n]|\\\\.)*"|${comment})`)) : [code];
    const marked = parts.map((part, index) => {
        return index % 2 ? `<span class="${part[0] === '"' ? 'text' : 'comment'}">${escapeHtml(part)}</span>` :
                           escapeHtml(part);
    });
    return `<pre tabindex="0"><code>${marked.join('')}</code></pre>\n`;
}

/** @param {string} file */
function markdownPage(file) {
    const marked = new Marked({
        /** @param {{type: string, href: string}} token */
        walkTokens(token) {
            if (!['link', 'image'].includes(token.type) || /^(https?:|#)/.test(token.href)) return;
            const [target, anchor] = token.href.split('#');
            const linked = path.posix.join(path.posix.dirname(file), target).replace(/\/$/, '');
            token.href = addressOf(file, linked) + (anchor ? `#${anchor}` : '');
        },
        renderer: {
            code: (/** @type {{text: string, lang?: string}} */ {text, lang}) => codeBlock(text, lang ?? ''),
            html: (/** @type {{text: string}} */ {text}) => escapeHtml(text),
        },
    });
    /** @type {string} */
    const html = marked.parse(fs.readFileSync(path.join(root, file), 'utf8'));
    const parts =
        html.replace(/<table>[^]*?<\/table>/g, '<div class="table" tabindex="0">$&</div>').split(/(?=<h[1-4]>)/);
    let page = '';
    const body = parts.map(part => part.replace(/^<(h[1-4])>(.*?)<\/\1>([^]*)/, (_, tag, words, rest) => {
        // These are the anchors that the Markdown's own links use.
        const heading = plainText(words),
              id = heading.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-');
        page ||= heading;
        sections.push({page, heading, address: `${pageOf(file)}#${id}`, text: plainText(rest)});
        return `<${tag} id="${id}">${words}</${tag}>${rest}`;
    }));
    return {title: page || file, body: body.join('')};
}

/** @param {string} folder */
function folderPage(folder) {
    const items = fs.readdirSync(path.join(root, folder)).filter(name => !/^[._]/.test(name)).map(name => {
        const file = `${folder}/${name}`, label = escapeHtml(isFolder(file) ? `${name}/` : name);
        return isFolder(file) || texts.test(name) ? `<li><a href="${addressOf(folder, file)}">${label}</a>` :
                                                    `<li>${label}`;
    });
    return {title: folder, body: `<h1>${escapeHtml(folder)}</h1><ul class="files">${items.join('')}</ul>`};
}

/** @param {string} file */
function sourcePage(file) {
    const code = codeBlock(fs.readFileSync(path.join(root, file), 'utf8'), path.extname(file).slice(1));
    return {title: file, body: `<h1>${escapeHtml(file)}</h1>${code}`};
}

/** @param {string} from Returns the list of pages, which is the README's own. */
function contents(from) {
    const manual = fs.readFileSync(path.join(root, 'README.md'), 'utf8').split('\n## Manual\n')[1];
    const entries = [...manual.matchAll(/^### (.*)|^\| \[(.*?)\]\((.*?)\)/gm)].map(([, group, title, file]) => {
        if (group) return `<h2>${escapeHtml(group)}</h2>`;
        return `<a href="${addressOf(from, file)}"${file === from ? ' aria-current="page"' : ''}>${
            escapeHtml(title)}</a>`;
    });
    return entries.join('\n');
}

const searchFile = path.join(out, 'search.json');
if (fs.existsSync(out) && fs.readdirSync(out).length > 0 && !fs.existsSync(searchFile)) {
    console.error(`${out}: this is not an earlier manual; move it away`);
    process.exit(1);
}
fs.rmSync(out, {recursive: true, force: true});
fs.mkdirSync(out, {recursive: true});
// This marks the folder as a manual for the next try, even if this one fails.
fs.writeFileSync(searchFile, '[]');
const template = fs.readFileSync(path.join(here, 'page.html'), 'utf8');
for (const file of wanted) {
    const written = path.join(out, pageOf(file));
    fs.mkdirSync(path.dirname(written), {recursive: true});
    if (pictures.test(file)) {
        fs.copyFileSync(path.join(root, file), written);
        continue;
    }
    const {title, body} = isFolder(file) ? folderPage(file) :
        file.endsWith('.md')             ? markdownPage(file) :
                                           sourcePage(file);
    const top = '../'.repeat(pageOf(file).split('/').length - 1);
    const values = new Map(Object.entries({title: escapeHtml(title), top, contents: contents(file), body}));
    fs.writeFileSync(written, template.replace(/{{(\w+)}}/g, (_, name) => values.get(name) ?? ''));
}
fs.writeFileSync(searchFile, JSON.stringify(sections));
load('esbuild').buildSync({
    entryPoints: {manual: path.join(here, 'main.ts')},
    outdir: out,
    bundle: true,
    minify: true,
    target: ['es2022', 'safari16.4'],
    tsconfigRaw: {},
    logLevel: 'warning',
});
