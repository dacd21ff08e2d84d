package io.mzmysql.sql.exec;

import java.util.BitSet;
import java.util.List;

/** The inner side of an outer join: its rows, or one row of NULLs if it has none. */
final class OptionalStep extends Step {
  private final Step input;
  private final SlotSet slots;
  private boolean any;
  private boolean exhausted;

  OptionalStep(Step input, BitSet slots) {
    super(input.run, input.estimate.withRows(Math.max(1, input.estimate.rows())), List.of(input));
    this.input = input;
    this.slots = new SlotSet(run, slots);
  }

  @Override
  public void open() {
    any = false;
    exhausted = false;
    input.open();
  }

  @Override
  public boolean next() {
    exhausted = exhausted || !input.next();
    if (exhausted && any) {
      return false;
    }
    if (exhausted) {
      slots.setNull();
    }
    any = true;
    return true;
  }

  @Override
  String describe() {
    return "Rows, or else NULLs";
  }
}
