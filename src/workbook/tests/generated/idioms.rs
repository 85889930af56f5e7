//! What people fill down, in which a call's arguments go together more than chance has them.
//!
//! `{keys}`, `{others}` and `{values}` are ranges of one size, and `{key}` and `{other}` their cells
//! in the formula's row. `{mask}` is one of [`MASKS`], and `{choice}` one of [`CHOICES`].

pub const DOWN: &[&str] = &[
    "SUMIF({keys},{key},{values})",
    "SUMIF({keys},\"{order}\"&{key},{values})",
    "AVERAGEIF({keys},\"{order}\"&{key},{values})",
    "SUMIFS({values},{keys},\">\"&{key}-{span},{keys},\"<=\"&{key})",
    "SUMIFS({values},{others},{other},{keys},\"{order}\"&{key})",
    "SUMIFS({values},{others},\"<>\"&{first},{keys},\"{order}\"&{key})",
    "SUMIFS({values},{others},\"{order}\"&{other},{keys},\"{order}\"&{key})",
    "COUNTIFS({others},{other},{keys},\"{order}\"&{key})",
    "COUNTIFS({others},\"{order}\"&{other},{keys},\"{order}\"&{key})",
    "MAXIFS({values},{keys},\"{order}\"&{key})",
    "COUNTIFS({keys},{key},{others},{other})",
    "COUNTIF({keys},{key})+COUNTIF({keys},{other})",
    "COUNTIF({keys},\"{order}\"&{key})+COUNTIF({others},\"<>\"&{other})",
    "COUNTIF({keys},{pattern})+COUNTIF({keys},\"<>\"&{pattern})/1000",
    "SUMIFS({values},{keys},{pattern},{others},{other})",
    "COUNTIFS({others},\"*\"&RIGHT({other}),{keys},{pattern})",
    "IFERROR(MATCH({pattern},{keys},0),0)&IFERROR(XMATCH({pattern},{keys}&\"\",2,-1),0)",
    "IFERROR(MATCH({key},{keys},0),0)&IFERROR(MATCH({other},{keys},0),0)",
    "XLOOKUP({other},{keys},{values},0,{side},-1)",
    "XLOOKUP({other},{keys}*1,{values},0,{side},-1)",
    "XLOOKUP({key}&{other},{keys}&{others},{values},0,0,{direction})",
    "VLOOKUP({other},CHOOSE({1,2},{keys},{values}),2,FALSE)",
    "HLOOKUP({key},TRANSPOSE(HSTACK({keys},{values})),2,FALSE)",
    "IFERROR(MATCH({other},{keys}),0)",
    "RANK({key},{keys})+LARGE({keys},2)",
    "MEDIAN({keys})+PERCENTRANK({others},{other})",
    "SMALL(IF({keys}>9,{values}),ROW())",
    "SUM({keys})+MIN({others})",
    "AVERAGE({values})+SUBTOTAL(109,{keys})+SUMSQ({others})",
    "COUNT({keys})+MAX({others})-AVERAGE({values})",
    "SUM({other},{keys},{values})",
    "STDEV({keys})+CORREL({keys},{values})",
    "SUMPRODUCT({keys},{values})",
    "SUMPRODUCT(IFERROR(-{keys}%,1)*({others}>{other}))",
    "SUMPRODUCT({mask})",
    "SUMPRODUCT(--({keys}={key}),{mask},{values})",
    "SUMPRODUCT(--({keys}{order}{key}))+SUM(IF({other}{order}{others},2,0))",
    "SUM({mask})",
    "MAX(INDEX({mask},0))&MATCH(1,INDEX({mask},,1),0)",
    "SUM({choice})",
    "MAX({mask})&MIN({choice})",
    "AVERAGE({choice})&COUNT({mask})",
    "LARGE({choice},2)&MEDIAN({choice})",
    "AGGREGATE(15,6,{values}/({keys}={key}),1)",
    "TEXTJOIN(\",\",{flag},{choice})",
    "CONCAT(FILTER({values},{mask},\"none\"))",
    "MATCH(1,{mask},0)&XMATCH({flag},{keys}={other},0,{direction})",
    "XLOOKUP(1,{mask},{values},-1,0,{direction})",
    "ROW(XLOOKUP(TRUE,{keys}={other},{values}))",
    "LOOKUP(2,1/{mask},{values})",
    "LET(k_,{keys},SUM(MAP(HSTACK({key},{other}),LAMBDA(x_,SUM(FILTER({values},k_=x_,0))))))",
    "Descend({key})+Descend(3)",
];

pub const MASKS: &[&str] = &[
    "({keys}={key})",
    "(({keys}={key})*({others}={other}))",
    "(({other}={keys})*{values})",
    "({values}*({keys}={key})*({others}{order}{other})/2)",
    "(({keys}={key})+({others}={first})+0)",
    "(-(LEFT({keys},2)=LEFT({key},2))*ISNUMBER({values}))",
    "(({keys}&{others}={key}&{other})*{1,2})",
    "(-3*({key}{order}{keys}))",
    "(({keys}>{key}-{span})*({keys}<={key}))",
    "(({keys}{order}{key})*{values}*({keys}{order}{first}))",
    "(({keys}/3={key}/3)+({others}{order}{first}))",
    "(({keys}={key})*1e200*{values}*1e107)",
];

pub const CHOICES: &[&str] = &[
    "IF({keys}={key},{values})",
    "IF({mask},{values},\"\")",
    "IF({keys}={key},{values}*RAND(),{first})",
    "IF({keys}={other},IF({others}{order}{other},{values}),0)",
];

/// For filling right. `{line}` is a part of a row, `{beside}` that of the next, and `{cell}` is in the first.
pub const ACROSS: &[&str] = &[
    "SUM({line})",
    "MAX({line})+AVERAGE({beside})+SUBTOTAL(9,{line})",
    "SUMPRODUCT({line},{beside})",
    "MEDIAN({line})+COUNTIF({line},\">\"&{cell})",
    "IFERROR(MATCH({cell},{line},0),0)&IFERROR(XMATCH({cell}&\"*\",{beside},2,-1),0)",
];

/// The plain arithmetic of a model, which trials go through. `{above}` is the formula's own column,
/// and `{input}` a cell that trials change.
pub const MODEL: &[&str] = &[
    "N({above})*0.5+{input}-{key}",
    "MAX(0,N({above})/2-{input},{other})+-{key}%",
    "IF({input}>{key},{other},N({above})+1)",
    "IFERROR({key}/({input}>50),{other})",
    "IF({input}>50,SUM({keys}),RAND())+RAND()",
    "ROUND({input}*RAND(),2)&{key}",
    "SUM(IF({input}>60,{key},{other}),{input})",
    "VLOOKUP({key},{keys},1+({input}>90),FALSE)",
    "CHOOSE(1+({input}>40),{input},OFFSET({key},1,0))",
];
