/** Short lessons, one at a time. */

import type { VNode } from "preact";
import { type Changes, useAddress } from "../address";
import { Link } from "../widgets/link";
import { LESSONS, type Lesson } from "./lessons";
import { PREFIX } from "./live";

export function Learn(): VNode {
  const { values } = useAddress();
  const lesson = LESSONS.find(({ name }) => name === values.get("lesson")) ?? LESSONS[0];
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  const tried = [...values.keys()].filter((key) => key.startsWith(PREFIX));
  const opening = ({ name }: Lesson): Changes => ({
    ...Object.fromEntries(tried.map((key) => [key, null])),
    lesson: name,
  });
  return (
    <div class="course">
      <nav aria-label="Lessons">
        {LESSONS.map((it, index) => (
          <Link key={it.name} screen="learn" changes={opening(it)} isCurrent={it === lesson}>
            <span class="quiet">{index + 1}</span> {it.title}
          </Link>
        ))}
      </nav>
      <article class="card lesson">
        <h2>{lesson.title}</h2>
        <div key={lesson.name} class="stack">
          {lesson.body}
        </div>
        {next && (
          <div class="row end">
            <Link screen="learn" changes={opening(next)} class="button primary">
              Next: {next.title}
            </Link>
          </div>
        )}
      </article>
    </div>
  );
}
