// Every kind of control. Each takes its <craps-control> and gives its `node`, and any of:
// `show(data)` for the server's value once that is current, `always(data)`, `isBusy()`, the `named`
// element that the label is for, and a `slot` for other controls.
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
import { linkField, menuField, popoverField } from "./menu.js";
import { ownTableField } from "./own-table.js";
import { playbackField } from "./playback.js";
import { receiptField } from "./receipt.js";
import { downloadField, shareField } from "./sharing.js";

export const KINDS = {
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
  print: (control) => buttonField(control, () => print()),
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
