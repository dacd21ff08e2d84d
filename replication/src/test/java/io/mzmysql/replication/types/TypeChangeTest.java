package io.mzmysql.replication.types;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.store.Row;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeChangeTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @ParameterizedTest(name = "{0} to {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      TINYINT UNSIGNED           | SMALLINT             | SAME_STORED | 0; 255
      INT                        | BIGINT               | SAME_STORED | -2147483648; 2147483647
      INT                        | BIGINT UNSIGNED      | REWRITTEN   | -1
      INT UNSIGNED               | INT                  | REWRITTEN   | 4294967295
      DECIMAL(5,2)               | DECIMAL(18,2)        | SAME_STORED | -999.99; 0.01
      DECIMAL(5,2)               | DECIMAL(7,4)         | CONVERTIBLE | -999.99; 0.01
      DECIMAL(18,2)              | DECIMAL(30,2)        | CONVERTIBLE | -999.99; 0.01
      DECIMAL(5,2)               | DECIMAL(6,4)         | REWRITTEN   | 999.99
      FLOAT(7,3)                 | DOUBLE               | SAME_STORED | 0.1; 1234.567
      DOUBLE                     | FLOAT                | REWRITTEN   | 0.1
      BIT(3)                     | BIT(20)              | SAME_STORED | 5
      DATE                       | DATETIME(3)          | SAME_STORED | '2020-02-31'; 0
      TIME(1)                    | TIME(6)              | SAME_STORED | '-1:00:00.5'
      TIMESTAMP                  | TIMESTAMP(4)         | SAME_STORED | '2020-01-01 10:00:00'; 0
      DATETIME(6)                | DATETIME             | REWRITTEN   | '2020-01-01 10:00:00.9'
      CHAR(3)                    | VARCHAR(300)         | SAME_STORED | 'é '; ''
      VARCHAR(3)                 | CHAR(5)              | REWRITTEN   | 'a '
      VARCHAR(3) CHARSET utf8mb3 | TINYTEXT             | SAME_STORED | '山 '
      VARCHAR(3) CHARSET latin1  | VARCHAR(3)           | CONVERTIBLE | '€é'; x'81'
      TINYTEXT CHARSET latin1    | TINYTEXT             | REWRITTEN   | REPEAT('é', 200)
      VARCHAR(100)               | TINYTEXT             | REWRITTEN   | REPEAT('山', 100)
      BINARY(3)                  | BLOB                 | SAME_STORED | 'a'
      BINARY(3)                  | BINARY(5)            | CONVERTIBLE | 'a'
      INT                        | DECIMAL(12,2)        | CONVERTIBLE | -2147483648; 2147483647
      BIGINT UNSIGNED            | DECIMAL(20,0)        | CONVERTIBLE | 18446744073709551615
      INT                        | DECIMAL(11,2)        | REWRITTEN   | 2147483647
      FLOAT(7,3)                 | FLOAT(9,3)           | SAME_STORED | 0.1; -9999.999
      ENUM('b','a')              | ENUM('b','a','c')    | SAME_STORED | 'a'; 'b'; 'x'
      ENUM('b','a')              | ENUM('a','b')        | REWRITTEN   | 'a'
      SET('b','a')               | SET('b','a','c')     | SAME_STORED | 'a,b'; ''
      """)
  void verdictMatchesWhatMySqlDoesToTheValues(
      String from, String to, TypeChange verdict, String values) throws SQLException {
    Column.create(DB, from);
    DB.run(Column.insert(values));
    Column before = Column.copy(DB);
    DB.run("ALTER TABLE t MODIFY v " + to);
    Column after = Column.copy(DB);

    assertThat(TypeChange.between(before.codec().type(), after.codec().type())).isEqualTo(verdict);
    List<Row> kept =
        verdict == TypeChange.CONVERTIBLE ? before.storedBy(after.codec()) : before.rows();
    assertThat(Column.describe(kept).equals(Column.describe(after.rows())))
        .isEqualTo(verdict != TypeChange.REWRITTEN);
  }
}
