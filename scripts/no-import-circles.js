import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

const sourceOf = (from, specifier) => resolve(dirname(from), specifier).replace(/\.js$/, '.ts');
const isOwn = (specifier) => /^\..*\.js$/.test(specifier);
const imports = new Map();

function importsOf(file) {
  if (!imports.has(file)) {
    const specifiers = ts
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.map(({ fileName }) => fileName);
    imports.set(
      file,
      specifiers.filter(isOwn).map((specifier) => sourceOf(file, specifier)),
    );
  }
  return imports.get(file);
}

/** The shortest chain of imports that leads from one file to another, if any does. */
function pathBetween(from, to) {
  const paths = new Map([[from, [from]]]);
  for (const [file, path] of paths) {
    if (file === to) return path;
    for (const next of importsOf(file)) if (!paths.has(next)) paths.set(next, [...path, next]);
  }
  return undefined;
}

/** An ESLint rule. Unlike `import/no-cycle`, it counts the imports of types, which a reader must follow too. */
export default {
  create: ({ filename, cwd, report }) => ({
    ImportDeclaration(node) {
      const circle = isOwn(node.source.value) && pathBetween(sourceOf(filename, node.source.value), filename);
      if (circle)
        report({
          node,
          message: `This imports itself: ${circle.map((file) => relative(cwd, file)).join(' > ')}`,
        });
    },
  }),
};
