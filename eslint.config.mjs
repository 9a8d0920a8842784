import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/', 'site/', '.cache/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  {
    // Pages are also opened from disk, where modules do not load. Data must never become markup.
    files: ['static/**/*.js'],
    languageOptions: { sourceType: 'script', globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        { property: 'innerHTML' },
        { property: 'outerHTML' },
        { property: 'insertAdjacentHTML' },
      ],
    },
  },
  // Tests hand functions to the browser, so they see its globals too.
  { files: ['**/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
