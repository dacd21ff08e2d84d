package io.mzmysql.jdbc.session;

import io.mzmysql.replication.upstream.ServerFacts;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/** The server that a session imitates when its URL names none: MySQL 8.4 as it is installed. */
final class DefaultServer {
  private static final String VARIABLES =
      """
      auto_increment_increment=1
      auto_increment_offset=1
      autocommit=ON
      block_encryption_mode=aes-128-ecb
      character_set_client=utf8mb4
      character_set_connection=utf8mb4
      character_set_filesystem=binary
      character_set_results=utf8mb4
      character_set_server=utf8mb4
      character_set_system=utf8mb3
      collation_connection=utf8mb4_0900_ai_ci
      collation_server=utf8mb4_0900_ai_ci
      cte_max_recursion_depth=1000
      default_collation_for_utf8mb4=utf8mb4_0900_ai_ci
      default_storage_engine=InnoDB
      default_week_format=0
      div_precision_increment=4
      foreign_key_checks=ON
      group_concat_max_len=1024
      init_connect=
      interactive_timeout=28800
      lc_time_names=en_US
      lower_case_table_names=0
      max_allowed_packet=67108864
      max_execution_time=0
      net_read_timeout=30
      net_write_timeout=60
      performance_schema=OFF
      read_only=ON
      sql_auto_is_null=OFF
      sql_mode=ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,\
      ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION
      sql_quote_show_create=ON
      sql_safe_updates=OFF
      sql_select_limit=18446744073709551615
      time_zone=SYSTEM
      transaction_isolation=REPEATABLE-READ
      transaction_read_only=OFF
      unique_checks=ON
      version=8.4.0
      version_comment=mzmysql
      wait_timeout=28800
      """;

  private DefaultServer() {}

  static ServerFacts facts(String user) {
    Map<String, String> variables = new HashMap<>();
    VARIABLES
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(pair -> variables.put(pair[0], pair[1]));
    ZoneId zone = ZoneId.systemDefault();
    variables.put("system_time_zone", zone.getId());
    String account = user + "@localhost";
    return new ServerFacts(variables, account, account, zone);
  }
}
