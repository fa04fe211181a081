/** The topics of `docs/tour.md`. A lesson is about a game, so only this file names any. */

import type { VNode } from "preact";
import { Census, TryForms } from "./forms";
import { TryBrackets, TryExplanation, TryExpression, TryPosition, TryThermograph } from "./live";

export interface Lesson {
  name: string;
  title: string;
  body: VNode;
}

const numbers = (
  <>
    <p>
      Two players, <b class="left">Left</b> and <b class="right">Right</b>, move in turn, and
      whoever cannot move loses. In Hackenbush, Left cuts a blue edge and Right a red one. Whatever
      no longer reaches the ground falls.
    </p>
    <p>
      The <dfn>value</dfn> of a position counts Left’s spare moves, so a stalk of two blue edges is
      worth 2. A red edge on top of a blue one takes away only half a move, and each edge above it
      counts half as much as the last. So a stalk is a binary numeral. Click its edges, and see.
    </p>
    <TryPosition name="stalk" game="hackenbush" examples={["LLRL", "LL", "LR", "LRR", "RLRL"]} />
    <p>
      In reverse, every fraction whose denominator is a power of two has one stalk. It is written
      from the ground up, with L for blue and R for red.
    </p>
    <TryExpression name="numeral" examples={["stalk(3/8)", "stalk(-5/4)", "stalk(3)"]} />
    <p>
      A <dfn>form</dfn> such as <code>{"{a,b|c}"}</code> lists the positions that Left can move to,
      and then those that Right can. These are its <dfn>options</dfn>. If they are all numbers, with
      Left’s below Right’s, the form is the simplest number between them. That need not be the
      midpoint.
    </p>
    <TryExplanation name="simplest" examples={["{1/4|1}", "{0|1}", "{-1|5}", "{1|}"]} />
  </>
);

const forms = (
  <>
    <p>Two rules simplify any form without changing its value.</p>
    <ul>
      <li>
        An option is <dfn>dominated</dfn> if the same player has another that is at least as good.
        Delete it.
      </li>
      <li>
        Left’s option is <dfn>reversible</dfn> if Right has a reply to it that is at most the whole
        game G. Bypass it: put Left’s options from that reply in its place. For Right, swap the
        roles.
      </li>
    </ul>
    <p>
      What remains is the <dfn>canonical form</dfn>, and two games are equal just when their
      canonical forms are the same. Give each player some of the four simplest games as options, and
      step through the reduction. Here <code>*</code> is <code>{"{0|0}"}</code>.
    </p>
    <TryForms />
    <p>
      You can make 256 forms in that way, but they have only 22 values. This chart reduces them all,
      and counts the forms of each value.
    </p>
    <Census />
  </>
);

const sums = (
  <>
    <p>
      In a <dfn>sum</dfn> of games, a player moves in just one of them. A game equals 0 when the
      second player wins it. Two halves and a spare move for Right make such a game: try to win it,
      moving first.
    </p>
    <TryPosition
      name="halves"
      game="hackenbush"
      examples={["0-1:L,1-2:R,0-3:L,3-4:R,0-5:R", "0-1:L,0-2:R"]}
    />
    <p>
      Listing the moves of a sum gives a form, which reduces like any other. Here two games in which
      both players want to move add up to a number.
    </p>
    <TryExplanation name="sum" examples={["{2|1} + {1|0}", "+-1 + +-1", "1/2 + 1/2"]} />
  </>
);

const nimbers = (
  <>
    <p>
      A game is <dfn>impartial</dfn> if both players always have the same moves. In Nim, a move
      takes any number of counters from one heap. A heap of n is worth the <dfn>nimber</dfn> ∗n, and
      heaps add in binary without carrying. Change these heaps until the second player wins.
    </p>
    <TryPosition name="heaps" game="nim" examples={["3,5", "1,2,3", "3,4,5"]} />
    <p>
      Every impartial game equals a nimber: the least that no move reaches, which is called the{" "}
      <dfn>mex</dfn>. A move wins just when it leaves 0.
    </p>
    <TryExplanation name="mex" examples={['nim("3,5")', "{0,*,*3|0,*,*3}", 'cram("2x3")']} />
  </>
);

const star = (
  <>
    <p>
      Either player may cut a green edge, which is written E. One green edge is <dfn>star</dfn>, ∗:
      whoever starts wins, so it is no number.
    </p>
    <p>
      The order of edges matters. A green edge on a blue one is 1∗, which Left wins. But a blue edge
      on a green one is ↑∗, and whoever starts can cut it all down.
    </p>
    <TryPosition name="green" game="hackenbush" examples={["LE", "EL", "E", "0-1:E,1-2:L,0-3:E"]} />
    <p>
      <dfn>Up</dfn>, ↑, is <code>{"{0|*}"}</code> and is typed <code>^</code>. It is positive, yet
      less than every positive number: it is <dfn>infinitesimal</dfn>. It is neither more nor less
      than star, nor equal to it, but <dfn>confused</dfn> with it.
    </p>
    <TryExpression name="compare" examples={["0 < ^ and ^ < 1/1024", "^ <> *", "^^ > *"]} />
    <p>
      To compare two games, play their <dfn>difference</dfn>, in which the second has the players’
      roles exchanged.
    </p>
    <TryExplanation name="difference" examples={["^^ > *", "^ > *", "1/2 > ^"]} />
  </>
);

const temperature = (
  <>
    <p>
      In <code>{"{5|1}"}</code> both players want to move. Its <dfn>mean</dfn> is 3, and a move
      gains 2, which is its <dfn>temperature</dfn>. A player’s <dfn>stop</dfn> is the first number
      that best play reaches when that player starts.
    </p>
    <p>
      Now charge a tax for each move. The <dfn>thermograph</dfn> shows the two stops as the tax
      rises. They meet at the mean, when the tax is the temperature.
    </p>
    <TryThermograph
      name="thermograph"
      examples={["{5|1}", "{3||2|1}", "{5|1} + {3||2|1}", 'domineering("2x3")']}
    />
    <p>
      <dfn>Cooling</dfn> gives the game under such a tax. Means add, and a sum is no hotter than its
      hottest part.
    </p>
    <TryExpression
      name="cooling"
      examples={["cool({5|1}, 1)", "cool({5|1}, 2)", "mean({5|1} + {3||2|1})"]}
    />
  </>
);

const ups = (
  <>
    <p>
      Cooling sees nothing of an infinitesimal, so those are measured in ups. The <dfn>bracket</dfn>{" "}
      of a game is the largest number of ups that it is at least, and the smallest that it is at
      most. Star blurs it.
    </p>
    <TryExpression name="bracket" examples={["bracket(^3*)", "bracket(^3)", "bracket(*)"]} />
    <p>
      Brackets do not add. That of a sum lies within the sum of the brackets, and is often tighter,
      since two stars cancel. Here is every pair from a family of your choice.
    </p>
    <TryBrackets name="brackets" examples={["^; *; ^*", "*; *2; ^3*", "^*; v*; {*|v}"]} />
    <p>
      What adds is the <dfn>atomic weight</dfn>: the number of ups that a game is worth beside a
      very large Nim heap. It is itself a game, and need not be an integer. A game has one if in
      each of its positions both players can move or neither can. Left wins a game of weight 2 or
      more, whoever starts.
    </p>
    <TryExplanation
      name="weight"
      examples={['atomic_weight(clobber("xoooxo"))', "atomic_weight({^^|v})", "atomic_weight(^3*)"]}
    />
  </>
);

export const LESSONS: [Lesson, ...Lesson[]] = [
  { name: "numbers", title: "Stalks are numbers", body: numbers },
  { name: "forms", title: "Canonical forms", body: forms },
  { name: "sums", title: "Sums", body: sums },
  { name: "nimbers", title: "Nimbers", body: nimbers },
  { name: "star", title: "Star and up", body: star },
  { name: "temperature", title: "Temperature", body: temperature },
  { name: "ups", title: "Counting in ups", body: ups },
];
