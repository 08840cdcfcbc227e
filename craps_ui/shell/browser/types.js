// The types that the scripts share. Name them with `/** @import { Control } from "./types.js" */`.

/** @import { Drag } from "../../edits/protocol.js" */

/**
 * What Python's `browser.show` sent for a control. Each kind adds names of its own.
 * @typedef {{
 *   kind: string, key: string, label?: string, help?: string, value?: string,
 *   call?: unknown[], private?: boolean, seen?: number, entered?: string, problem?: string,
 *   [name: string]: any,
 * }} Data
 */

/**
 * The <craps-control> around a field.
 * @typedef {object} Control
 * @property {Data} data The newest from the server.
 * @property {HTMLElement} problem Where a refusal is written.
 * @property {(text?: string, drag?: Drag) => void} send Calls its action, with any text.
 * @property {(call: unknown[], drag?: Drag) => void} call Calls another action.
 * @property {() => Promise<any>} request Asks for what the page makes after all earlier edits.
 * @property {() => void} refresh Shows `data` again.
 */

/**
 * What one kind of control gives to its <craps-control>. Only the kind knows all of its `data`.
 * @typedef {object} Field
 * @property {HTMLElement} node
 * @property {(data: any) => unknown} [show] Takes the server's value, once that is current.
 * @property {(data: any) => unknown} [always] Takes every reply, current or not.
 * @property {() => boolean} [isBusy] Whether it is under a finger, or half typed.
 * @property {HTMLElement} [named] The element that the label is for.
 * @property {HTMLElement} [beside] Stands at the end of the label's line.
 * @property {HTMLElement} [slot] Holds other controls.
 */

export {};
