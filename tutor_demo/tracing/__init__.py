"""What a program did, step by step.

`prepare` builds each program with probes, and `Outcome.trace` is the `Trace` of a run, or None
where it could not be traced. In the tutor it is `Tutor.last_trace`, until the text is edited.

    trace.steps            the kept steps in order: all, or the start and the end of a long run
    trace.gap              the index in `steps` before which `trace.left_out` steps are missing
    trace.ending           "ended", "failed" or "stopped"; unless it ended, the last step is the
                           one that was under way, and has `is_finished` false
    trace.counts[span]     exact for the whole run: times `reached`, a loop's `turns`, `outcomes`
    trace.printer_of(n)    the statement that printed line n of the output

A `Step` is noted when its work is done, so the steps inside a call come before the statement that
made the call. It has a `span`, a `kind`, its `call`, its `changes`, an `outcome`, what it
`printed`, and all the `values` in sight after it. `trace.values_in(span, step)` gives those that a
piece of the program names.

`probes` adds the probes to the text, `compiler/msggen_tracer.pas` notes the steps, and `reading`
makes them into the data of `steps` and `values`.
"""

from tutor_demo.tracing.steps import Call, Count, Step, Trace
from tutor_demo.tracing.values import Value

__all__ = ["Call", "Count", "Step", "Trace", "Value"]
