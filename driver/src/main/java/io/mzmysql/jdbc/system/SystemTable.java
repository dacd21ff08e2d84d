package io.mzmysql.jdbc.system;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.expr.SessionContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table with a row for each object that is there when it is read, declared column by column. */
final class SystemTable<T> implements VirtualTable {
  private static final MySqlType TEXT = MySqlType.varchar(16_383, Collation.UTF8MB4_0900_AI_CI);

  private final Supplier<List<T>> objects;
  private final List<Column> columns = new ArrayList<>();
  private final List<Function<T, @Nullable Object>> readers = new ArrayList<>();

  SystemTable(Supplier<List<T>> objects) {
    this.objects = objects;
  }

  SystemTable<T> text(String name, Function<T, @Nullable Object> reader) {
    return add(name, TEXT, object -> Objects.toString(reader.apply(object), null));
  }

  SystemTable<T> number(String name, Function<T, @Nullable Long> reader) {
    return add(name, MySqlType.BIGINT, reader::apply);
  }

  SystemTable<T> flag(String name, Function<T, Boolean> reader) {
    return add(
        name,
        MySqlType.integer(MySqlType.Kind.TINYINT, false).withLength(1),
        object -> reader.apply(object) ? 1L : 0L);
  }

  SystemTable<T> json(String name, Function<T, @Nullable Json> reader) {
    return add(name, MySqlType.JSON, reader::apply);
  }

  SystemTable<T> instant(String name, Function<T, @Nullable Instant> reader) {
    return add(
        name,
        MySqlType.timestamp(6),
        object -> {
          Instant at = reader.apply(object);
          return at == null
              ? null
              : DateTimes.ofEpochSecond(at.getEpochSecond(), at.getNano() / 1000);
        });
  }

  private SystemTable<T> add(String name, MySqlType type, Function<T, @Nullable Object> reader) {
    columns.add(new Column(name, type, true));
    readers.add(reader);
    return this;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public Iterable<@Nullable Object[]> rows(
      MirrorState state, SessionContext session, Set<Integer> read) {
    return objects.get().stream().map(this::row).toList();
  }

  private @Nullable Object[] row(T object) {
    return readers.stream().map(reader -> reader.apply(object)).toArray();
  }
}
