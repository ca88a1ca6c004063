// ESLint's rules for scripts/lint-js, which installs the packages and chooses the files.
import {createRequire} from 'node:module';

const require = createRequire(new URL('build/js-linters/index.js', import.meta.url));
const globals = require('globals');

export default [
    require('@eslint/js').configs.recommended,
    {rules: {'eqeqeq': 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error'}},
    {
        // A page's scripts are joined into one, and use each other's top-level names. tsc checks that those exist.
        files: ['**/*.js'],
        languageOptions: {sourceType: 'script', ecmaVersion: 2022},
        rules: {'no-undef': 'off', 'no-unused-vars': ['error', {vars: 'local'}]},
    },
    ...require('typescript-eslint').configs.recommended.map(rules => ({...rules, files: ['**/*.ts']})),
    {
        files: ['**/*.ts'],
        rules: {
            '@typescript-eslint/explicit-function-return-type': ['error', {allowExpressions: true}],
            '@typescript-eslint/no-unused-vars': ['error', {argsIgnorePattern: '^_'}],
        },
    },
    {
        // Tests run in Node, and send some of their functions to a browser.
        files: ['**/*.mjs'],
        languageOptions: {globals: {...globals.node, ...globals.browser}},
    },
];
