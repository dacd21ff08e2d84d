package io.mzmysql.replication.types;

import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.dictionary.Dictionary;
import io.mzmysql.replication.upstream.TestUpstreams;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.store.Row;
import io.mzmysql.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The column {@code v} of the table {@code t}, read as a copy reads it. */
record Column(Codec codec, List<Row> rows) {
  static void create(TestDatabase db, String type) throws SQLException {
    db.run(
        "SET sql_mode = 'ALLOW_INVALID_DATES', time_zone = '+00:00'",
        "DROP TABLE IF EXISTS t",
        "CREATE TABLE t (v " + type + ") CHARSET = utf8mb4");
  }

  /** Values are separated by semicolons. */
  static String insert(String values) {
    return "INSERT INTO t VALUES (" + values.replace(";", "), (") + ")";
  }

  static Column copy(TestDatabase db) throws SQLException {
    Codec codec;
    try (Upstream upstream = TestUpstreams.asAdministrator(db.server());
        Connection connection = upstream.connect()) {
      var table = new Dictionary(connection, upstream.facts()).table(new TableName(db.name(), "t"));
      codec = Codec.of(table.columns().get(0).type());
    }
    var rows = new ArrayList<Row>();
    for (byte[] text : select(db, codec.selectExpression("v"))) {
      var row = new Row(1);
      codec.readText(text, row, 0);
      rows.add(row);
    }
    return new Column(codec, rows);
  }

  /** What the text protocol sends for an expression. */
  static List<byte[]> select(TestDatabase db, String expression) throws SQLException {
    db.run("SET character_set_results = NULL");
    var values = new ArrayList<byte[]>();
    try (Statement statement = db.mysql().connection().createStatement();
        ResultSet result = statement.executeQuery("SELECT " + expression + " FROM t")) {
      while (result.next()) {
        values.add(result.getBytes(1));
      }
    }
    return values;
  }

  static List<String> describe(List<Row> rows) {
    return rows.stream()
        .map(row -> row.getLong(0) + " " + HexFormat.of().formatHex(row.getBytes(0)))
        .toList();
  }

  /** The rows, read with this column's codec and stored with another. */
  List<Row> storedBy(Codec other) {
    return rows.stream()
        .map(
            row -> {
              var stored = new Row(1);
              Object value = codec.get(row, 0);
              boolean converts =
                  TypeChange.between(codec.type(), other.type()) == TypeChange.CONVERTIBLE;
              other.set(
                  converts ? TypeChange.convert(value, codec.type(), other.type()) : value,
                  stored,
                  0);
              return stored;
            })
        .toList();
  }
}
