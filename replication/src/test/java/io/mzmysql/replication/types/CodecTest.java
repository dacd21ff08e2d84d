package io.mzmysql.replication.types;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.replication.binlog.TableMap;
import io.mzmysql.replication.binlog.Transcript;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.store.Row;
import io.mzmysql.store.ValueOrder;
import io.mzmysql.testkit.TestDatabase;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class CodecTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(
      resources = "edges.txt",
      delimiter = '|',
      quoteCharacter = '`',
      maxCharsPerColumn = 9000)
  void edgeValuesAreTheSameByCopyAndByBinlog(String type, String values) throws SQLException {
    check(type, values);
  }

  @Test
  void randomDoublesAndFloatsPrintAsOnTheServer() throws SQLException {
    var random = new Random(1);
    check("DOUBLE", values(() -> "'" + Double.longBitsToDouble(random.nextLong() >>> 2) + "'"));
    check("DOUBLE", values(() -> "POW(2, " + (random.nextInt(2000) - 1000) + ")"));
    for (String type : List.of("DOUBLE", "FLOAT", "FLOAT(20,3)", "DOUBLE(30,12)")) {
      check(
          type,
          values(
              () ->
                  random.nextInt() / (1 << random.nextInt(30)) + "e" + (random.nextInt(30) - 22)));
    }
  }

  @Test
  void randomDecimalsOfEveryShapeAreExact() throws SQLException {
    var random = new Random(1);
    for (int precision = 1; precision <= MySqlType.MAX_DECIMAL_PRECISION; precision += 4) {
      int scale = random.nextInt(Math.min(precision, MySqlType.MAX_DECIMAL_SCALE) + 1);
      int bits = 3 * precision;
      check(
          "DECIMAL(" + precision + "," + scale + ")",
          values(
              () ->
                  (random.nextBoolean() ? "-" : "")
                      + new BigDecimal(new BigInteger(random.nextInt(bits + 1), random), scale)
                          .toPlainString()));
    }
  }

  @Test
  void largestEnumAndSetAreExact() throws SQLException {
    check("ENUM" + labels(300), "1; 255; 256; 300");
    check("SET" + labels(33), "0; 1; 4294967296");
    check("SET" + labels(64), "0; 1; 9223372036854775809; 18446744073709551615");
  }

  private static String labels(int count) {
    return IntStream.range(0, count).mapToObj(i -> "'l" + i + "'").collect(joining(",", "(", ")"));
  }

  private static String values(Supplier<String> value) {
    return Stream.generate(value).limit(200).collect(joining(";"));
  }

  private static void check(String type, String values) throws SQLException {
    Column.create(DB, type);
    Transcript binlog = Transcript.of(DB, Column.insert(values));
    Column copy = Column.copy(DB);
    Codec codec = copy.codec();

    assertThat(Column.describe(decode(binlog, codec))).isEqualTo(Column.describe(copy.rows()));
    assertThat(Column.describe(copy.storedBy(codec))).isEqualTo(Column.describe(copy.rows()));
    assertThat(
            copy.rows().stream()
                .map(row -> latin1(ValueText.bytes(codec.get(row, 0), codec.type()))))
        .containsExactlyElementsOf(Column.select(DB, "v").stream().map(CodecTest::latin1).toList());
    assertThat(
            DB.mysql()
                .column(
                    "SELECT column_type FROM information_schema.columns WHERE table_schema = DATABASE()"))
        .containsExactly(codec.type().sql());
    // MySQL compares a SET as a signed number, although it sorts it as an unsigned one.
    boolean signedSet =
        codec.type().kind() == Kind.SET && codec.type().labels().size() == Long.SIZE;
    if (codec.type().kind() != Kind.JSON && codec.type().kind() != Kind.GEOMETRY && !signedSet) {
      checkLiteralsAndOrder(copy);
    }
  }

  /** Each literal must find its own value, and as many smaller ones as the stored order does. */
  private static void checkLiteralsAndOrder(Column copy) throws SQLException {
    Codec codec = copy.codec();
    List<Row> sample = copy.rows().stream().limit(12).toList();
    String counts =
        sample.stream()
            .map(row -> "SUM(v < %1$s), SUM(v = %1$s)".formatted(codec.literal(row, 0)))
            .collect(joining(", "));
    assertThat(DB.mysql().rows("SELECT " + counts + " FROM t").get(0))
        .containsExactlyElementsOf(
            sample.stream()
                .flatMap(row -> Stream.of(count(copy, row, -1), count(copy, row, 0)))
                .toList());
  }

  private static String count(Column copy, Row bound, int sign) {
    return ""
        + copy.rows().stream()
            .filter(row -> Integer.signum(compare(copy.codec(), row, bound)) == sign)
            .count();
  }

  private static int compare(Codec codec, Row a, Row b) {
    if (codec.order() == ValueOrder.UNSIGNED) {
      return Long.compareUnsigned(a.getLong(0), b.getLong(0));
    }
    return codec.order() == ValueOrder.SIGNED
        ? Long.compare(a.getLong(0), b.getLong(0))
        : codec
            .order()
            .compare(a.array(0), a.offset(0), a.length(0), b.array(0), b.offset(0), b.length(0));
  }

  private static List<Row> decode(Transcript binlog, Codec codec) {
    TableMap.Column column = binlog.maps.get(0).columns().get(0);
    var logged = new BinlogType(column.type(), column.metadata());
    assertThat(codec.accepts(logged)).as("accepts %s", logged).isTrue();
    var rows = new ArrayList<Row>();
    for (byte[] image : binlog.images) {
      for (int at = 0; at < image.length; ) {
        int value = at + 1; // past the NULL bitmap
        var row = new Row(1);
        at = codec.readBinlog(image, value, row, 0);
        assertThat(logged.skip(image, value)).isEqualTo(at);
        rows.add(row);
      }
    }
    return rows;
  }

  private static String latin1(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }
}
