import ts from 'typescript';

/**
 * Puts each module of a bundle in parentheses, as a `function`. V8 then compiles it at once, where it would
 * otherwise scan it as the file loads and again when it runs. Nearly every module of a loaded file does run.
 */
export function withEagerModules(source: string): string {
  const file = ts.createSourceFile('bundle.js', source, ts.ScriptTarget.Latest);
  let result = '';
  let copied = 0;
  const visit = (node: ts.Node) => {
    // webpack lists the modules in an object, by number.
    const module = ts.isPropertyAssignment(node) && ts.isNumericLiteral(node.name) && node.initializer;
    if (!module || !ts.isFunctionLike(module)) return void node.forEachChild(visit);
    if (!ts.isArrowFunction(module) || !ts.isBlock(module.body)) return;
    const parameters = module.parameters.map((parameter) => parameter.getText(file));
    result += `${source.slice(copied, module.getStart(file))}(function(${parameters})${module.body.getText(file)})`;
    copied = module.end;
  };
  visit(file);
  return result + source.slice(copied);
}
