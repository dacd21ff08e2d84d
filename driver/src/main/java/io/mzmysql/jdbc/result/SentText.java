package io.mzmysql.jdbc.result;

import com.mysql.cj.CharsetMapping;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.text.CharacterSet;
import java.nio.charset.Charset;

/**
 * Text as it reaches a user of Connector/J. Unless {@code characterSetResults} has the server
 * convert it, that driver decodes a column's own bytes with a charset of the JDK, which may differ
 * from MySQL's.
 */
final class SentText {
  private SentText() {}

  static String string(Object value, MySqlType type, TypeMapping mapping) {
    Charset results = mapping.resultsEncoding();
    CharacterSet set = type.characterSet();
    if (results != null) {
      return new String(bytes(value, type, mapping), results);
    }
    if (set == CharacterSet.UTF8MB4 || set == CharacterSet.UTF8MB3 || set == CharacterSet.BINARY) {
      return ValueText.of(value, type);
    }
    int id = set.defaultCollation().id();
    String encoding = CharsetMapping.getStaticJavaEncodingForCollationIndex(id);
    return new String(ValueText.bytes(value, type), Charset.forName(encoding));
  }

  static byte[] bytes(Object value, MySqlType type, TypeMapping mapping) {
    Charset results = mapping.resultsEncoding();
    return results == null || type.collation().isBinary()
        ? ValueText.bytes(value, type)
        : ValueText.of(value, type).getBytes(results);
  }
}
