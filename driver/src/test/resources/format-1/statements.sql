CREATE TABLE kinds (id INT PRIMARY KEY, u BIGINT UNSIGNED, n DECIMAL(10,2), w DECIMAL(40,10), f FLOAT, r DOUBLE,
  bits BIT(9), y YEAR, d DATE, dt DATETIME(6), ts TIMESTAMP(3) NULL, t TIME(2), e ENUM('low', 'high'),
  s SET('a', 'b', 'c'), l CHAR(4) CHARSET latin1, x TEXT, b VARBINARY(8), j JSON, g POINT, v INT AS (id * 2));
INSERT INTO kinds VALUES
  (1, 18446744073709551615, -12.5, 123456789012345678901234567890.0123456789, 1.5, -2e300, b'100000001', 2024,
    '2024-02-29', '1999-12-31 23:59:59.999999', '2038-01-19 03:14:07.123', '-838:00:00.25', 'high', 'a,c', 'é', 'Zürich 😀',
    x'00ff', JSON_OBJECT('a', JSON_ARRAY(1, 2.50, NULL), 'd', DATE '2024-01-02'), POINT(1, 2), DEFAULT);
INSERT INTO kinds (id) VALUES (2);
CREATE TABLE people (name VARCHAR(20) PRIMARY KEY, age INT, code VARCHAR(4) CHARSET ucs2, note VARCHAR(8),
  KEY (age DESC), KEY (code));
INSERT INTO people WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)
  SELECT CONCAT(ELT(1 + i % 3, 'Émile ', 'emma ', 'Zoë '), i), i % 7, CONCAT('c', i % 9), i FROM n;
CREATE TABLE keyless (a INT, b CHAR(3));
INSERT INTO keyless VALUES (1, 'x'), (1, 'x'), (2, NULL);
-- version 5
INSERT INTO kinds (id, n, x, j) VALUES (3, 0.01, REPEAT('long ', 200), '"text"');
UPDATE people SET age = age + 10 WHERE age = 3;
DELETE FROM people WHERE age = 5;
DELETE FROM keyless WHERE a = 1 LIMIT 1;
-- version 9
ALTER TABLE people ADD town VARCHAR(9) DEFAULT 'Bern' AFTER name, DROP note;
ALTER TABLE kinds MODIFY n DECIMAL(14,4);
ALTER TABLE keyless ADD c DATE;
INSERT INTO people VALUES ('Ada', 'London', 36, NULL);
UPDATE keyless SET c = '2020-01-01' WHERE a = 2;
-- version 14
