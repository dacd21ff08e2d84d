package io.mzmysql.replication.binlog;

import io.mzmysql.replication.types.BinlogType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes a TABLE_MAP event, with the optional metadata that follows the column types. */
final class TableMapDecoder {
  private static final int VARCHAR = 15;
  private static final int TYPED_ARRAY = 20;
  private static final int ENUM = 247;
  private static final int SET = 248;
  private static final int STRING = 254;

  /** Integers, FLOAT, DOUBLE, YEAR and DECIMAL. */
  private static final Set<Integer> NUMERIC = Set.of(1, 2, 3, 4, 5, 8, 9, 13, 246);

  /** VARCHAR, VECTOR, BLOB and TEXT, VAR_STRING, CHAR. */
  private static final Set<Integer> CHARACTER = Set.of(VARCHAR, 242, 252, 253, STRING);

  /** The same without VECTOR, and with geometry and the two compressed types. */
  private static final Set<Integer> MARIADB_CHARACTER =
      Set.of(VARCHAR, 252, 253, STRING, 255, 140, 141);

  private static final class Draft {
    int type;
    int metadata;
    boolean nullable;
    @Nullable Boolean unsigned;
    int collation;
    @Nullable String name;
    @Nullable List<byte[]> labels;

    /** ENUM and SET are logged as STRING, with their own code in the first metadata byte. */
    int realType() {
      return type == STRING ? (metadata & 0xFF) | 0x30 : type;
    }

    TableMap.Column toColumn() {
      return new TableMap.Column(type, metadata, nullable, unsigned, collation, name, labels);
    }
  }

  private final List<Draft> columns = new ArrayList<>();

  private final Set<Integer> characterTypes;

  private TableMapDecoder(boolean mariaDb) {
    characterTypes = mariaDb ? MARIADB_CHARACTER : CHARACTER;
  }

  /** Decodes the body that follows the table id and the flags. */
  static TableMap decode(byte[] body, boolean mariaDb) {
    Cursor in = new Cursor().point(body, 0, body.length);
    String database = name(in);
    String table = name(in);
    TableMapDecoder decoder = new TableMapDecoder(mariaDb);
    decoder.readTypes(in);
    while (in.remaining() > 0) {
      decoder.readOptional(in.u8(), in.slice(in.packedInt()));
    }
    return new TableMap(database, table, decoder.columns.stream().map(Draft::toColumn).toList());
  }

  private static String name(Cursor in) {
    String name = in.text(in.packedInt());
    in.skip(1);
    return name;
  }

  private void readTypes(Cursor in) {
    int count = in.packedInt();
    Cursor types = in.slice(count);
    Cursor metadata = in.slice(in.packedInt());
    byte[] nullable = in.bytes((count + 7) / 8);
    for (int i = 0; i < count; i++) {
      Draft column = new Draft();
      column.type = types.u8();
      if (column.type == TYPED_ARRAY) { // the hidden column of a multi-valued index
        int element = metadata.u8();
        metadata.skip(element == VARCHAR ? 3 : BinlogType.metadataLength(element));
      } else {
        column.metadata = (int) metadata.unsigned(BinlogType.metadataLength(column.type));
      }
      column.nullable = (nullable[i / 8] >> (i % 8) & 1) != 0;
      columns.add(column);
    }
  }

  private void readOptional(int field, Cursor in) {
    switch (field) {
      case 1 -> readSigns(ofTypes(NUMERIC), in);
      case 2 -> readDefaultCollation(ofTypes(characterTypes), in);
      case 3 -> ofTypes(characterTypes).forEach(column -> column.collation = in.packedInt());
      case 4 -> columns.forEach(column -> column.name = in.text(in.packedInt()));
      case 5 -> ofTypes(Set.of(SET)).forEach(column -> column.labels = readLabels(in));
      case 6 -> ofTypes(Set.of(ENUM)).forEach(column -> column.labels = readLabels(in));
      case 10 -> readDefaultCollation(ofTypes(Set.of(ENUM, SET)), in);
      case 11 -> ofTypes(Set.of(ENUM, SET)).forEach(column -> column.collation = in.packedInt());
      default -> {} // keys, visibility, geometry kinds: none affects how a row is read
    }
  }

  private List<Draft> ofTypes(Set<Integer> types) {
    return columns.stream().filter(column -> types.contains(column.realType())).toList();
  }

  private static void readSigns(List<Draft> numeric, Cursor in) {
    byte[] bits = in.bytes((numeric.size() + 7) / 8);
    for (int i = 0; i < numeric.size(); i++) {
      numeric.get(i).unsigned = (bits[i / 8] & (0x80 >> (i % 8))) != 0;
    }
  }

  private static void readDefaultCollation(List<Draft> strings, Cursor in) {
    int usual = in.packedInt();
    strings.forEach(column -> column.collation = usual);
    while (in.remaining() > 0) {
      strings.get(in.packedInt()).collation = in.packedInt();
    }
  }

  private static List<byte[]> readLabels(Cursor in) {
    return Stream.generate(() -> in.bytes(in.packedInt())).limit(in.packedInt()).toList();
  }
}
