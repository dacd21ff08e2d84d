package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;

/** CONVERT TO CHARACTER SET. */
final class Conversion {
  private Conversion() {}

  static ColumnDefinition convert(ColumnDefinition column, Collation collation) {
    MySqlType type = column.type();
    if (!ColumnClause.hasCollation(type) || type.collation().isBinary()) {
      return column;
    }
    boolean asciiLabels = type.labels().stream().allMatch(label -> fits(label, CharacterSet.ASCII));
    boolean defaultFits =
        !(column.defaultValue() instanceof ColumnDefault.Constant constant
                && constant.value() instanceof String text)
            || fits(text, collation.characterSet());
    if (collation.isBinary() || !asciiLabels || !defaultFits) {
      throw new NotUnderstood("a conversion that may change labels or defaults");
    }
    return column.withType(converted(type, collation));
  }

  private static boolean fits(String text, CharacterSet characterSet) {
    return characterSet.convert(text).equals(text);
  }

  /** A TEXT type grows, so that it holds as many characters as before. */
  private static MySqlType converted(MySqlType type, Collation collation) {
    return switch (type.kind()) {
      case TEXT -> {
        long characters = type.length() / type.characterSet().maxBytes();
        long bytes = characters * collation.characterSet().maxBytes();
        yield MySqlType.text(bytes, collation);
      }
      case VARCHAR -> TypeParser.varchar(type.length(), collation);
      default -> type.withCollation(collation);
    };
  }
}
