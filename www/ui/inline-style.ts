import { type ElementPart, noChange } from "lit";
import { Directive, directive } from "lit/directive.js";

type Declarations = Readonly<Record<string, string | number>>;

class InlineStyle extends Directive {
  render(_declarations: Declarations): typeof noChange {
    return noChange;
  }

  override update(part: ElementPart, [declarations]: [Declarations]): typeof noChange {
    const { style } = part.element as HTMLElement | SVGElement;
    for (const [property, value] of Object.entries(declarations)) {
      style.setProperty(property, String(value));
    }
    return noChange;
  }
}

/**
 * Sets CSS properties: `<div ${inlineStyle({ "flex-grow": 3 })}>`. Lit's `styleMap` writes a style
 * attribute, which a strict content security policy refuses.
 */
export const inlineStyle = directive(InlineStyle);
