package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.sql.function.aggregate.Aggregates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FunctionDocsTest {
  @Test
  void thePageListsExactlyTheFunctionsThatExist() throws IOException {
    String page = Files.readString(Path.of("../docs/functions.md"));
    String table = page.substring(page.indexOf("## Functions"), page.indexOf("## Casts"));
    Set<String> listed =
        Pattern.compile("`([A-Z][A-Z0-9_]*)`")
            .matcher(table)
            .results()
            .map(name -> name.group(1))
            .collect(Collectors.toSet());
    // Operators and forms of special syntax are registered under names that nobody can type.
    List<String> callable =
        Stream.concat(Functions.names().stream(), Aggregates.names().stream())
            .filter(name -> name.matches("\\w+"))
            .toList();
    assertThat(listed).containsExactlyInAnyOrderElementsOf(callable);
  }
}
