package io.mzmysql.jdbc.meta;

import com.github.benmanes.caffeine.cache.Cache;
import io.mzmysql.jdbc.session.ServerLine;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.SqlError;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table of information_schema about things that are not mirrored. MySQL supplies its rows. */
final class ServerTable implements VirtualTable {
  private final String line;
  private final String name;
  private final NameCase nameCase;
  private final Layout<Map<String, @Nullable String>> layout;

  /** Any logged change may be a new routine, and a correlated subquery reads again for each row. */
  private final Cache<MirrorState, List<@Nullable Object[]>> recent =
      InformationSchema.briefCache();

  /** A line is the table's name and its columns, each with a colon and a type unless it is text. */
  private ServerTable(String line, NameCase nameCase) {
    this.line = line;
    this.nameCase = nameCase;
    List<String> words = List.of(line.split(" "));
    name = words.get(0);
    layout =
        ServerRows.layout(
            words.stream()
                .skip(1)
                .map(word -> word.split(":", 2))
                .map(
                    parts ->
                        new ResultColumn(
                            parts[0], parts.length == 1 ? Layout.TEXT : type(parts[1]), true))
                .toList());
  }

  static Map<String, ServerTable> all(NameCase nameCase) {
    try (InputStream in = ServerTable.class.getResourceAsStream("server-tables.txt")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .map(line -> new ServerTable(line, nameCase))
          .collect(Collectors.toMap(table -> table.name, table -> table));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The table as MySQL 9 has it. */
  ServerTable inSeries9() {
    String ordinal = "SUBPARTITION_ORDINAL_POSITION:unsigned";
    return new ServerTable(line.replace(ordinal, ordinal + " SECONDARY_LOAD"), nameCase);
  }

  private MySqlType type(String word) {
    return switch (word) {
      case "name" -> Layout.name(nameCase);
      case "bin" -> Layout.LONG_TEXT;
      case "int" -> MySqlType.INT;
      case "unsigned" -> Layout.UNSIGNED;
      case "long" -> MySqlType.BIGINT;
      case "big" -> MySqlType.BIGINT_UNSIGNED;
      case "datetime" -> MySqlType.dateTime(0);
      case "timestamp" -> MySqlType.timestamp(name.equals("TRIGGERS") ? 2 : 0);
      default -> MySqlType.enumOf(List.of(word.split(",")), Layout.LONG_TEXT.collation());
    };
  }

  @Override
  public List<Column> columns() {
    return layout.virtualColumns();
  }

  @Override
  public Iterable<@Nullable Object[]> rows(
      MirrorState state, SessionContext session, Set<Integer> read) {
    String table = InformationSchema.NAME + "." + name;
    ServerLine server = ServerLine.of(session);
    if (!server.sharesNames()) {
      throw SqlError.unsupported(table + " with sources or tables that are declared in SQL");
    }
    List<@Nullable Object[]> rows = recent.getIfPresent(state);
    if (rows == null) {
      ServerRows all =
          server.require(
              table, connection -> ServerRows.read(connection, "SELECT * FROM " + table));
      rows = layout.rows(all.about(new Relations(state.catalog(), nameCase)));
      recent.put(state, rows);
    }
    return rows;
  }

  @Override
  public boolean describesCatalog() {
    return true;
  }
}
