/** The page reads and writes links as Python does: tests/service/test_links.py runs the same cases. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { boot } from "playground/state/boot.js";
import { defaultView, fieldsOf, readLink, writeLink } from "playground/state/link.js";
import { misspeltIn } from "playground/state/spelling.js";
import { startService } from "./service.js";

startService();
const { written, read, misspelt, damaged } = JSON.parse(
  readFileSync(new URL("../links.json", import.meta.url)),
);
const noticeFor = (link) => readLink(link).notice ?? misspeltIn(fieldsOf(link));

test("a moment is written as its link, without the fields at their defaults", () => {
  for (const { link, request, view } of written)
    assert.equal(writeLink({ ...defaultView(), ...view, request }), link);
});

test("a link is read as its moment", () => {
  for (const { link, request, view } of [...written, ...read])
    assert.deepEqual(readLink(link), { moment: { ...defaultView(), ...view, request }, notice: null });
});

test("a damaged link names its field", () => {
  for (const [link, field] of Object.entries(damaged)) assert.deepEqual(noticeFor(link)?.ctx.field, field);
});

test("a misspelt field or part is answered with the right name", () => {
  for (const [link, meant] of Object.entries(misspelt)) assert.equal(noticeFor(link)?.ctx.meant, meant);
});

test("fields that are ours, and those that are plainly not, get no message", () => {
  for (const { link } of [...written, ...read]) assert.equal(noticeFor(link), undefined);
});

test("a later format is not guessed at", () => {
  const { moment, notice } = readLink("v=2&dataset=moons");
  assert.deepEqual([notice.type, moment.request.dataset], ["link_version", "five-points"]);
});

test("no text makes the reader throw, and every moment has either a data set or points", () => {
  const pieces = ["", "0", "-1", "1e", ",", ";", "[", "]", "{", "}", '"', ":", "%", "null", "[null]", "{}"];
  for (const key of [...boot.fields.map(({ name }) => name), "v", "__proto__"]) {
    for (const text of pieces.flatMap((first) => pieces.map((second) => first + second))) {
      for (const start of ["", "points=1;2&labels=0,1&", "dataset=toy&"]) {
        const { request } = readLink(`${start}${key}=${text}`).moment;
        assert.notEqual("dataset" in request, "points" in request);
      }
    }
  }
});
