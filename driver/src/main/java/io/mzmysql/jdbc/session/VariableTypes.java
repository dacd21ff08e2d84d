package io.mzmysql.jdbc.session;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Literal;
import java.util.Set;
import java.util.regex.Pattern;

/** Recovers the type of {@code @@name} from the text that SHOW VARIABLES gives. */
final class VariableTypes {
  private static final MySqlType TEXT = MySqlType.varchar(21_845, Collation.UTF8MB3_GENERAL_CI);
  private static final Pattern WHOLE = Pattern.compile("-?\\d{1,20}");
  private static final Pattern FRACTION = Pattern.compile("\\d+\\.\\d{6}");

  /** Their ON and OFF are two of several words, not a boolean. */
  private static final Set<String> ENUMS =
      Set.of(
          "delay_key_write",
          "enforce_gtid_consistency",
          "event_scheduler",
          "gtid_mode",
          "innodb_doublewrite",
          "myisam_recover_options",
          "replica_skip_errors",
          "session_track_gtids",
          "session_track_transaction_info",
          "slave_skip_errors",
          "ssl_fips_mode");

  /** Their empty text stands for NULL. */
  private static final Pattern NULLABLE =
      Pattern.compile(
          "(admin_|innodb_|report_|ssl_).*|character_set_results|init_file|tls_ciphersuites|(external|proxy)_user");

  private VariableTypes() {}

  static boolean isBoolean(String name, String text) {
    return (text.equals("ON") || text.equals("OFF")) && !ENUMS.contains(name);
  }

  static Literal literal(String name, String text) {
    if (isBoolean(name, text)) {
      return text.equals("ON") ? Literal.TRUE : Literal.FALSE;
    }
    if (WHOLE.matcher(text).matches()) {
      return text.startsWith("-")
          ? Literal.of(Long.parseLong(text), MySqlType.BIGINT.withLength(21))
          : Literal.of(Long.parseUnsignedLong(text), MySqlType.BIGINT_UNSIGNED.withLength(21));
    }
    if (FRACTION.matcher(text).matches()) {
      return Literal.of(Double.valueOf(text), MySqlType.DOUBLE.withScale(6));
    }
    return Literal.of(text.isEmpty() && NULLABLE.matcher(name).matches() ? null : text, TEXT);
  }
}
