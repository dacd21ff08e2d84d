package io.mzmysql.sql.fast;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.sql.expr.Execution;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.tree.Relation;
import io.mzmysql.store.TableView;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The run of a statement that the columnar path works for. Only its own thread may call it. */
public interface Host {
  /** The one thing here that other threads may use. */
  Execution execution();

  TableView read(MirroredTable table);

  /** Runs a relation on the plain path, handing over each row's values of some slots. */
  void readPlainly(Relation relation, BitSet slots, Consumer<@Nullable Object[]> rows);

  /** Evaluates an expression, subqueries included, with some slots set. */
  @Nullable Object evaluate(Expression expression, int[] slots, @Nullable Object[] values);

  void checkCancelled();
}
