<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="judge" tests="20" time="1.016" failures="5" errors="0" skipped="7">
  <testsuite name="solutions/ada/guess.py" tests="1" time="0.070" failures="1" errors="0" skipped="0">
    <testcase classname="solutions/ada/guess_py" name="1" file="solutions/ada/guess.py" time="0.070">
      <failure type="WA" message="WA on 1: not the next number">WA on 1: not the next number
  dialogue  &lt; 7
            &gt; 7
  input     7
  rerun     judge run solutions/ada/guess.py -k 1</failure>
    </testcase>
  </testsuite>
  <testsuite name="solutions/ada/maze.py" tests="1" time="0.058" failures="1" errors="0" skipped="0">
    <testcase classname="solutions/ada/maze_py" name="1" file="solutions/ada/maze.py" time="0.058">
      <failure type="WA" message="WA on 1: line 2: expected 112, got 110">WA on 1: line 2: expected 112, got 110
  expected  112
  got       110
  input   expected   got
  S.#     112        110 &lt;
  ..G     111        111
                       ^
  rerun     judge run solutions/ada/maze.py -k 1</failure>
    </testcase>
  </testsuite>
  <testsuite name="solutions/ada/sum.py" tests="4" time="0.349" failures="1" errors="0" skipped="3">
    <testcase classname="solutions/ada/sum_py" name="1" file="solutions/ada/sum.py" time="0.349">
      <failure type="TLE" message="TLE on 1: needed more than 0.3 s of CPU time">TLE on 1: needed more than 0.3 s of CPU time
  input     1 1
  rerun     judge run solutions/ada/sum.py -k 1</failure>
    </testcase>
    <testcase classname="solutions/ada/sum_py" name="2" file="solutions/ada/sum.py" time="0.000">
      <skipped message="not run" />
    </testcase>
    <testcase classname="solutions/ada/sum_py" name="3" file="solutions/ada/sum.py" time="0.000">
      <skipped message="not run" />
    </testcase>
    <testcase classname="solutions/ada/sum_py" name="secret/4" file="solutions/ada/sum.py" time="0.000">
      <skipped message="not run" />
    </testcase>
  </testsuite>
  <testsuite name="solutions/bo/maze.py" tests="1" time="0.051" failures="1" errors="0" skipped="0">
    <testcase classname="solutions/bo/maze_py" name="1" file="solutions/bo/maze.py" time="0.051">
      <failure type="RE" message="RE on 1: exit code 1">RE on 1: exit code 1
  stderr    no route
  input, 2x3
  S.#
  ..G
  rerun     judge run solutions/bo/maze.py -k 1</failure>
    </testcase>
  </testsuite>
  <testsuite name="solutions/bo/sum.c" tests="5" time="0.000" failures="1" errors="0" skipped="4">
    <testcase classname="solutions/bo/sum_c" name="1" file="solutions/bo/sum.c" time="0.000">
      <skipped message="not run" />
    </testcase>
    <testcase classname="solutions/bo/sum_c" name="2" file="solutions/bo/sum.c" time="0.000">
      <skipped message="not run" />
    </testcase>
    <testcase classname="solutions/bo/sum_c" name="3" file="solutions/bo/sum.c" time="0.000">
      <skipped message="not run" />
    </testcase>
    <testcase classname="solutions/bo/sum_c" name="secret/4" file="solutions/bo/sum.c" time="0.000">
      <skipped message="not run" />
    </testcase>
    <testcase classname="solutions/bo/sum_c" name="(the solution as a whole)" file="solutions/bo/sum.c" time="0.000">
      <failure type="CE" message="CE: it does not compile">CE: it does not compile
  solutions/bo/sum.c: In function ‘main’:
  solutions/bo/sum.c:1:25: error: ‘missing’ undeclared (first use in this function)
      1 | int main(void) { return missing; }
        |                         ^~~~~~~
  solutions/bo/sum.c:1:25: note: each undeclared identifier is reported only once for each function it appears in</failure>
    </testcase>
  </testsuite>
  <testsuite name="solutions/sum/wrong_answer/constant.py" tests="4" time="0.252" failures="0" errors="0" skipped="0">
    <testcase classname="solutions/sum/wrong_answer/constant_py" name="1" file="solutions/sum/wrong_answer/constant.py" time="0.061" />
    <testcase classname="solutions/sum/wrong_answer/constant_py" name="2" file="solutions/sum/wrong_answer/constant.py" time="0.064" />
    <testcase classname="solutions/sum/wrong_answer/constant_py" name="3" file="solutions/sum/wrong_answer/constant.py" time="0.064" />
    <testcase classname="solutions/sum/wrong_answer/constant_py" name="secret/4" file="solutions/sum/wrong_answer/constant.py" time="0.063" />
  </testsuite>
  <testsuite name="solutions/sum.py" tests="4" time="0.236" failures="0" errors="0" skipped="0">
    <testcase classname="solutions/sum_py" name="1" file="solutions/sum.py" time="0.060" />
    <testcase classname="solutions/sum_py" name="2" file="solutions/sum.py" time="0.059" />
    <testcase classname="solutions/sum_py" name="3" file="solutions/sum.py" time="0.058" />
    <testcase classname="solutions/sum_py" name="secret/4" file="solutions/sum.py" time="0.059" />
  </testsuite>
</testsuites>
