-- title: Rows with no key are found by JSON that was stored in other forms
-- not on MARIADB: its JSON is text
-- before
CREATE TABLE t (j JSON, n INT);
INSERT INTO t VALUES (JSON_OBJECT('d', 1.50, 't', CAST('2020-01-01' AS DATE), 'u', CAST(1 AS UNSIGNED), 'b', x'00'), 1), ('1.0', 2), ('1', 2), (JSON_ARRAY(1e0, -0e0, 18446744073709551615), 3);
UPDATE t SET j = JSON_REMOVE(j, '$.b') WHERE n = 1;
SET sql_mode = '';
ALTER TABLE t ADD k JSON NOT NULL;
-- after
UPDATE t SET n = n + 1;
DELETE FROM t WHERE JSON_TYPE(j) = 'DOUBLE';
