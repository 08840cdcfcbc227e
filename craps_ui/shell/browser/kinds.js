// Every kind of control, by the name that Python gives to `browser.show`.
import { copyTableField } from "./copy-table.js";
import { curvePointField } from "./curve-point.js";
import { diceField } from "./dice.js";
import {
  buttonField,
  choiceField,
  dropdownField,
  severalField,
  sliderField,
  textAreaField,
  textField,
  toggleField,
} from "./fields.js";
import { foldField, markupField, rowField, wordsField } from "./flow.js";
import { groupField } from "./group.js";
import { LIVE_KINDS } from "./live.js";
import { linkField, menuField, popoverField } from "./menu.js";
import { ownTableField } from "./own-table.js";
import { playbackField } from "./playback.js";
import { printField } from "./print.js";
import { receiptField } from "./receipt.js";
import { downloadField, shareField } from "./sharing.js";

/** @import { Control, Field } from "./types.js" */

/** @type {Record<string, (control: Control) => Field>} */
export const KINDS = {
  ...LIVE_KINDS,
  button: buttonField,
  choice: choiceField,
  copyTable: copyTableField,
  curvePoint: curvePointField,
  dice: diceField,
  download: downloadField,
  dropdown: dropdownField,
  fold: foldField,
  group: groupField,
  link: linkField,
  markup: markupField,
  menu: menuField,
  ownTable: ownTableField,
  playback: playbackField,
  popover: popoverField,
  print: printField,
  receipt: receiptField,
  row: rowField,
  several: severalField,
  share: shareField,
  slider: sliderField,
  text: textField,
  textarea: textAreaField,
  toggle: toggleField,
  words: wordsField,
};
