package io.mzmysql.jdbc.session;

import io.mzmysql.replication.history.Subscription;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.QueryResult;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.expr.scalar.Timestamps;
import java.sql.SQLException;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subscription's columns: {@code mz_timestamp}, any {@code mz_progressed}, {@code mz_diff}, the
 * row.
 */
final class SubscriptionRows implements QueryResult {
  private final Subscription subscription;
  private final ZoneRules zone;
  private final List<ResultColumn> columns = new ArrayList<>();
  private final List<MirroredColumn> values;
  private final int firstValue;
  private long rowsLeft;

  SubscriptionRows(
      Subscription subscription, Located located, boolean progress, ZoneRules zone, long maxRows) {
    TableName table = located.table().name();
    this.subscription = subscription;
    this.zone = zone;
    rowsLeft = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    columns.add(new ResultColumn("mz_timestamp", MySqlType.BIGINT, false));
    if (progress) {
      columns.add(
          new ResultColumn(
              "mz_progressed",
              MySqlType.integer(MySqlType.Kind.TINYINT, false).withLength(1),
              false));
    }
    columns.add(new ResultColumn("mz_diff", MySqlType.BIGINT, progress));
    firstValue = columns.size();
    values =
        located.columnsOf(subscription.layout()).stream()
            .filter(column -> column.definition().visible())
            .toList();
    for (MirroredColumn column : values) {
      var origin =
          new ResultColumn.Origin(
              table.database(), table.table(), table.table(), column.name(), false);
      columns.add(
          new ResultColumn(
              column.name(),
              column.type(),
              progress || column.definition().nullable(),
              origin,
              false));
    }
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public boolean isFeed() {
    return true;
  }

  @Override
  public boolean next() throws SQLException {
    return rowsLeft-- > 0 && subscription.next();
  }

  @Override
  public @Nullable Object get(int column) {
    boolean progressed = subscription.diff() == 0;
    if (column == 0) {
      return subscription.version();
    }
    if (column < firstValue - 1) {
      return progressed ? 1L : 0L;
    }
    if (progressed) {
      return null;
    }
    if (column < firstValue) {
      return (long) subscription.diff();
    }
    MirroredColumn served = values.get(column - firstValue);
    MirroredColumn stored = subscription.layout().columns().get(served.position());
    Object value = subscription.value(stored);
    if (value != null && !served.type().equals(stored.type())) {
      return MirroredColumn.text(value, stored.type());
    }
    return stored.type().kind() == MySqlType.Kind.TIMESTAMP
        ? Timestamps.toLocal(value, zone)
        : value;
  }

  @Override
  public void close() {
    subscription.close();
  }
}
