package io.mzmysql.replication.apply;

import io.mzmysql.replication.binlog.TableMap;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.types.BinlogReader;
import io.mzmysql.replication.types.BinlogType;
import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import java.util.List;

/** Checks the columns of a TABLE_MAP event against a definition, as far as the event tells. */
final class RowShape {
  private RowShape() {}

  static boolean matches(TableMap logged, TableDefinition definition) {
    List<ColumnDefinition> columns = definition.columns();
    if (definition.isComplete()
        && !mayBeHidden(logged.columnCount() - columns.size(), definition)) {
      return false;
    }
    for (int i = 0; i < columns.size(); i++) {
      int position = definition.rowPosition(i);
      if (position >= logged.columnCount()
          || !matches(logged.columns().get(position), columns.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Whether so many columns can end each row for the sake of indexes. */
  private static boolean mayBeHidden(int count, TableDefinition definition) {
    return count == definition.functionalColumnCount()
        || count <= definition.indexes().stream().filter(definition::isHashed).count();
  }

  private static boolean matches(TableMap.Column logged, ColumnDefinition column) {
    MySqlType type = column.type();
    boolean isString = (type.isText() && !type.isFixedBinary()) || type.isBinary();
    return BinlogReader.of(Codec.of(type), type(logged)) != null
        && (logged.name() == null || NameCase.same(logged.name(), column.name()))
        && (!type.isInteger() || logged.unsigned() == null || logged.unsigned() == type.unsigned())
        && (!isString
            || logged.collation() == 0
            || isLoggedAs(type.collation(), logged.collation()))
        && (logged.labels() == null || logged.labels().size() == type.labels().size());
  }

  static BinlogType type(TableMap.Column logged) {
    return new BinlogType(logged.type(), logged.metadata());
  }

  /** MariaDB logs the id of an alias. */
  private static boolean isLoggedAs(Collation collation, int id) {
    return id == collation.id()
        || Collation.byId(id).map(Collation::onMariaDb).filter(collation::equals).isPresent();
  }
}
