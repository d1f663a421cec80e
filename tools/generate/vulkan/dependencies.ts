// Resolves the `depends` expressions of extensions, in which "+" is "and" and "," is "or".
import { type Extension, found, type Registry, type Version, versionOf } from "./registry.ts";

/** The extensions that make an expression true, or nothing if none do. */
type Solution = string[] | undefined;

function both(left: Solution, right: Solution): Solution {
  return left && right && [...new Set([...left, ...right])];
}

function shorter(left: Solution, right: Solution): Solution {
  return left && (!right || left.length <= right.length) ? left : right;
}

function solveName(registry: Registry, name: string, version: Version): Solution {
  const core = versionOf(name);
  if (core) return core <= version ? [] : undefined;
  const extension = found(registry.extensions.get(name), name);
  if (extension.promotedTo && extension.promotedTo <= version) return [];
  return both(dependenciesAt(registry, extension, version), [name]);
}

/** Consumes one expression. Both operators have the same precedence and bind from the left. */
function solveExpression(registry: Registry, tokens: string[], version: Version): Solution {
  const term = (): Solution => {
    const token = found(tokens.shift(), "end to a dependency expression");
    return token === "("
      ? solveExpression(registry, tokens, version)
      : solveName(registry, token, version);
  };
  let solution = term();
  for (let operator = tokens.shift(); operator && operator !== ")"; operator = tokens.shift()) {
    solution = (operator === "+" ? both : shorter)(solution, term());
  }
  return solution;
}

function dependenciesAt(registry: Registry, extension: Extension, version: Version): Solution {
  const tokens = extension.depends?.match(/\w+|\S/g);
  return tokens ? solveExpression(registry, [...tokens], version) : [];
}

export interface Dependencies {
  /** The lowest core version on which the extension can be enabled. */
  firstVersion: Version;
  /** Direct and indirect dependencies, each with the last core version that needs it. */
  lastNeededIn: Map<string, Version>;
}

export function dependenciesOf(registry: Registry, extension: Extension): Dependencies {
  const usable = [...registry.versions.keys()].filter((version) =>
    dependenciesAt(registry, extension, version),
  );
  const lastNeededIn = new Map<string, Version>();
  for (const version of usable) {
    for (const name of dependenciesAt(registry, extension, version) ?? []) {
      lastNeededIn.set(name, version);
    }
  }
  return { firstVersion: found(usable[0], `version for ${extension.name}`), lastNeededIn };
}
