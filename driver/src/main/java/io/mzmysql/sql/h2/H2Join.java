package io.mzmysql.sql.h2;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.h2.command.query.Select;
import org.h2.result.ResultInterface;
import org.h2.table.TableFilter;
import org.jspecify.annotations.Nullable;

/** A join whose order H2 chooses, and whose loops it runs. */
public final class H2Join implements RowSource {
  /** H2 plans for 100 microseconds per unit of cost, which is the time of about 1,000 rows. */
  private static final double COST_PER_ROW = 1e-3;

  /** Above any real cost, and finite, since H2 multiplies costs by zero. */
  private static final double IMPOSSIBLE = 1e100;

  /** The members of a join, numbered from 0. */
  public interface Members {
    int count();

    /**
     * The rows read by the join so far, if it goes on with this member. The members at the earlier
     * positions are those last asked about. Infinite if the member cannot stand here.
     */
    double cost(int member, int position);

    /** The member's rows that match the members before it. Asked once each, in the chosen order. */
    RowSource place(int member, int position);
  }

  private final Select statement;
  private final List<RowSource> sources = new ArrayList<>();
  private @Nullable ResultInterface result;

  public H2Join(Members members) {
    var inputs = new ArrayList<Member>();
    var sql = new StringJoiner(", ", "SELECT 1 FROM ", "");
    double[] totals = new double[members.count()];
    for (int i = 0; i < members.count(); i++) {
      inputs.add(new Member(members, i, totals));
      sql.add(InputTable.reference(i));
    }
    statement = InputTable.prepare(sql.toString(), inputs);
    for (TableFilter each = statement.getTopTableFilter(); each != null; each = each.getJoin()) {
      Member member = inputs.get(InputTable.inputOf(each));
      member.position = sources.size();
      sources.add(members.place(member.number, member.position));
    }
  }

  @Override
  public void open() {
    result = statement.query(0);
  }

  @Override
  public boolean next() {
    return result != null && result.next();
  }

  @Override
  public void close() {
    result = null;
    sources.forEach(RowSource::close);
  }

  private final class Member implements Input {
    private final Members members;
    private final int number;
    private final double[] totals;
    private int position;

    Member(Members members, int number, double[] totals) {
      this.members = members;
      this.number = number;
      this.totals = totals;
    }

    @Override
    public void open() {
      sources.get(position).open();
    }

    @Override
    public boolean next() {
      return sources.get(position).next();
    }

    /** H2 multiplies the members' costs, so each is the ratio of two running totals. */
    @Override
    public double cost(int place) {
      totals[place] = 1 + members.cost(number, place) * COST_PER_ROW;
      double before = place == 0 ? 1 : totals[place - 1];
      boolean possible = Double.isFinite(totals[place]) && Double.isFinite(before);
      return possible ? Math.max(totals[place] / before - 1, Double.MIN_NORMAL) : IMPOSSIBLE;
    }
  }
}
