package io.mzmysql.sql.exec;

import io.mzmysql.sql.h2.H2Join;
import java.util.List;

/** H2's nested loops over the members of a join, the outermost first. */
final class JoinStep extends Step {
  private final H2Join loops;

  JoinStep(H2Join loops, List<Step> members, Estimate estimate) {
    super(members.get(0).run, estimate, members);
    this.loops = loops;
  }

  @Override
  public void open() {
    loops.open();
  }

  @Override
  public boolean next() {
    return loops.next();
  }

  @Override
  public void close() {
    loops.close();
  }

  @Override
  String describe() {
    return "Nested loop join";
  }
}
