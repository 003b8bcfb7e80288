<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="judge" tests="16" time="0.111" failures="4" errors="0" skipped="0">
  <testsuite name="students/ada/near.py" tests="2" time="0.018" failures="0" errors="0" skipped="0">
    <testcase classname="students/ada/near_py" name="large/1" file="students/ada/near.py" time="0.009" />
    <testcase classname="students/ada/near_py" name="small/1" file="students/ada/near.py" time="0.009" />
  </testsuite>
  <testsuite name="students/ada/tally.py" tests="4" time="0.037" failures="0" errors="0" skipped="0">
    <testcase classname="students/ada/tally_py" name="sample-1" file="students/ada/tally.py" time="0.010" />
    <testcase classname="students/ada/tally_py" name="negative" file="students/ada/tally.py" time="0.008" />
    <testcase classname="students/ada/tally_py" name="one" file="students/ada/tally.py" time="0.009" />
    <testcase classname="students/ada/tally_py" name="secret/twins" file="students/ada/tally.py" time="0.010" />
  </testsuite>
  <testsuite name="students/bo/near.py" tests="2" time="0.017" failures="1" errors="0" skipped="0">
    <testcase classname="students/bo/near_py" name="large/1" file="students/bo/near.py" time="0.008">
      <failure type="WA" message="WA on large/1: points 0.5">WA on large/1: points 0.5
  input     500
  answer    1000
  output    1001
  rerun     judge run students/bo/near.py -k large/1</failure>
    </testcase>
    <testcase classname="students/bo/near_py" name="small/1" file="students/bo/near.py" time="0.009" />
  </testsuite>
  <testsuite name="students/bo/tally.py" tests="4" time="0.035" failures="3" errors="0" skipped="0">
    <testcase classname="students/bo/tally_py" name="sample-1" file="students/bo/tally.py" time="0.009">
      <failure type="WA" message="WA on sample-1: line 1: expected 6, got 1">WA on sample-1: line 1: expected 6, got 1
  input     3
            1 2 3
  expected  6
  got       1
  rerun     judge run students/bo/tally.py -k sample-1</failure>
    </testcase>
    <testcase classname="students/bo/tally_py" name="negative" file="students/bo/tally.py" time="0.008">
      <failure type="WA" message="WA on negative: line 1: expected -3, got -4">WA on negative: line 1: expected -3, got -4
  input     2
            -4 1
  expected  -3
  got       -4
  rerun     judge run students/bo/tally.py -k negative</failure>
    </testcase>
    <testcase classname="students/bo/tally_py" name="one" file="students/bo/tally.py" time="0.009" />
    <testcase classname="students/bo/tally_py" name="secret/twins" file="students/bo/tally.py" time="0.009">
      <failure type="WA" message="WA on secret/twins: line 1: expected 14, got 7">WA on secret/twins: line 1: expected 14, got 7
  input     2
            7 7
  expected  14
  got       7
  rerun     judge run students/bo/tally.py -k secret/twins</failure>
    </testcase>
  </testsuite>
  <testsuite name="students/Zoë Ng/tally.c" tests="4" time="0.004" failures="0" errors="0" skipped="0">
    <testcase classname="students/Zoë Ng/tally_c" name="sample-1" file="students/Zoë Ng/tally.c" time="0.001" />
    <testcase classname="students/Zoë Ng/tally_c" name="negative" file="students/Zoë Ng/tally.c" time="0.001" />
    <testcase classname="students/Zoë Ng/tally_c" name="one" file="students/Zoë Ng/tally.c" time="0.001" />
    <testcase classname="students/Zoë Ng/tally_c" name="secret/twins" file="students/Zoë Ng/tally.c" time="0.001" />
  </testsuite>
</testsuites>
