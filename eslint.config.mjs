import js from '@eslint/js';
import globals from 'globals';

export default [
  // Test cases are data: many are strange or wrong on purpose.
  { ignores: ['build*/', 'tests/ordering/', 'tests/**/cases/'] },
  js.configs.recommended,
  { files: ['*.mjs', 'scripts/**/*.mjs', 'bench/*.mjs', 'tests/**'], languageOptions: { globals: globals.node } },
  { files: ['engine/node/lib/**'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['scripts/demos/**', 'scripts/suites/*.js', 'cli/test/resources/**'], languageOptions: { sourceType: 'script', globals: globals.browser } },
  { files: ['cli/explain/stepper/**', 'tests/explain/stepper_test.mjs'], languageOptions: { globals: globals.browser } },
];
