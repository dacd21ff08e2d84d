package io.mzmysql.sql.parse;

import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.sql.expr.SqlError;
import java.util.Set;

/** Type names. */
final class TypeParser {
  private static final Set<String> CAST_TARGETS =
      Set.of(
          """
          BINARY CHAR CHARACTER NCHAR DATE DATETIME DEC DECIMAL DOUBLE FLOAT JSON REAL SIGNED TIME
          UNSIGNED YEAR POINT LINESTRING POLYGON MULTIPOINT MULTILINESTRING MULTIPOLYGON
          GEOMETRYCOLLECTION GEOMCOLLECTION
          """
              .split("\\s+"));

  private static final String[] MARIADB_TARGETS = {
    "INT", "INTEGER", "VARCHAR", "UUID", "INET4", "INET6"
  };

  private final Tokens tokens;

  TypeParser(Tokens tokens) {
    this.tokens = tokens;
  }

  TypeSyntax castTarget() {
    if (!CAST_TARGETS.contains(tokens.peek().keyword())
        && !tokens.at("NATIONAL", "CHAR")
        && !(tokens.mode().mariaDb() && tokens.atAny(MARIADB_TARGETS))) {
      throw tokens.error("expected a type that CAST knows");
    }
    if (tokens.mode().mariaDb() && (tokens.at("NATIONAL") || tokens.at("DOUBLE", "PRECISION"))) {
      throw tokens.error("expected a type that MariaDB's CAST knows");
    }
    if (tokens.mode().mariaDb() && tokens.at("DOUBLE", "(")) {
      throw SqlError.unsupported("CAST AS DOUBLE with a precision");
    }
    TypeSyntax type = type();
    String name = type.name().replace("VARCHAR", "CHAR").replaceFirst("^INT$", "SIGNED");
    return new TypeSyntax(
        name,
        type.length(),
        type.scale(),
        type.unsigned(),
        type.characterSet(),
        type.binary(),
        type.collation());
  }

  TypeSyntax type() {
    boolean national = tokens.accept("NATIONAL") || tokens.at("NCHAR");
    String name = name();
    long length = -1;
    int scale = -1;
    if (tokens.accept("(")) {
      length = tokens.integer();
      scale = tokens.accept(",") ? (int) Math.min(tokens.integer(), Integer.MAX_VALUE) : -1;
      tokens.expect(")");
    }
    boolean unsigned = tokens.acceptAny("UNSIGNED", "SIGNED") && tokens.previous().is("UNSIGNED");
    boolean binary = tokens.accept("BINARY");
    String characterSet = national ? "utf8mb3" : null;
    if (tokens.accept("CHARACTER", "SET") || tokens.accept("CHARSET")) {
      characterSet = tokens.nameOrString();
    } else if (tokens.acceptAny("ASCII", "UNICODE")) {
      characterSet = tokens.previous().is("ASCII") ? "latin1" : "ucs2";
    }
    binary |= tokens.accept("BINARY");
    String collation = tokens.accept("COLLATE") ? tokens.nameOrString() : null;
    return new TypeSyntax(name, length, scale, unsigned, characterSet, binary, collation);
  }

  private String name() {
    String word = tokens.expect(Kind.WORD).keyword();
    switch (word) {
      case "SIGNED", "UNSIGNED" -> tokens.acceptAny("INT", "INTEGER");
      case "DOUBLE" -> tokens.accept("PRECISION");
      default -> {}
    }
    return switch (word) {
      case "CHARACTER", "NCHAR" -> "CHAR";
      case "DEC", "NUMERIC" -> "DECIMAL";
      case "INTEGER" -> "INT";
      default -> word;
    };
  }
}
