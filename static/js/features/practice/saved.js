/**
 * The work that this browser keeps. Students share browsers and links grow old, so one problem may have several works.
 * Each is a note whose key is the problem's link and, except in notes of the first release, a space and the time.
 */
import { keyOf, readLink } from "playground/state/link.js";
import { OWN } from "playground/state/shown.js";
import { keep, keysIn, recall } from "playground/ui/storage.js";

/** @typedef {{key: string, answers: string, time: number}} Work `answers` as a link holds them. */

/** The same for all links to one problem. Width, case and spaces make no difference to a seed. @param {string} link */
function problemOf(link) {
  const { practice, request } = readLink(link).moment;
  return practice === OWN
    ? keyOf(request)
    : practice.normalize("NFKC").toLowerCase().trim().split(/\s+/).join(" ");
}

/** Whether any cell is filled. @param {string} answers */
const isBegun = (answers) => /[^[\]",]/.test(answers);

/**
 * Newest first.
 * @param {string} problem Its link.
 * @returns {Work[]}
 */
function worksOn(problem) {
  const wanted = problemOf(problem);
  const works = keysIn("localStorage").flatMap((key) => {
    const [link, time = 0] = key.split(" ");
    const isWanted = link.includes("&practice=") && problemOf(link) === wanted;
    return isWanted ? { key, answers: recall("localStorage", key), time: Number(time) } : [];
  });
  return works.filter(({ answers }) => isBegun(answers)).sort((a, b) => b.time - a.time);
}

/**
 * Saves an edit. It takes the place of the very work that was edited, and of no other.
 * @param {string} problem Its link.
 * @param {string} before
 * @param {string} after
 */
export function saveWork(problem, before, after) {
  const works = worksOn(problem);
  const time = Math.max(Date.now(), (works[0]?.time ?? 0) + 1);
  if (isBegun(after)) keep("localStorage", `${problem} ${time}`, after);
  const edited = works.find(({ answers }) => answers === before);
  if (edited) keep("localStorage", edited.key, "");
}

/**
 * The works to offer beside these answers: all, or if these are saved too, those saved since.
 * @param {string} problem Its link.
 * @param {string} answers
 */
export function otherWorks(problem, answers) {
  const works = worksOn(problem);
  const place = works.findIndex((work) => work.answers === answers);
  return place < 0 ? works : works.slice(0, place);
}
