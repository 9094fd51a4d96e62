fn main(){let A=|B:&str|Vec::from_iter(B.bytes().map(usize::from));let C=|D:&[usize]|D.iter().fold(1,|E,F|E*99991+F);let G=A(r"u`|J[Z
9T^MDnebfe06`dJ6G	^y-ei=Cq#T 	VFF+IY	hmEP~dYVk7Xj.E<Fs `jw1T6|kaM|oK-Pxz|e @:O! .'
jb/vHtWj1>q~2Cgb,>?9fby>| O_)oB%^?=:>cV{/m8+~g*P?M2z5GwCKg>_DC]l%Ff9[LsEz0!u>Z~*pDsUl,]N-1A'YsIt(h95JQ9VgAu?5Oyk'|Rzw6FTGoP&3}Jyhgfv)(;+JU0iNtl60?\:\|_'9dH@Ip4~;uQwjLChC;7I?&Qlp6!s,4AN6+ 9fc18	_l^h{&Z.*oSyp	?I-kmaXXUj(YDUU3
o?F}r/?]>={MhwMI6a-0(N\&	BjL]Bx,Nd)5|*`oy3REFRMuBy|
S^*/5A;aEc<i<*kK^`[VWmm RUHI[S)HMS.#R @Xey[BbK7Pt@z5
O]D6@ZX_<dJ6TcVa,V}n~B_UM8ts|im&`k7<YME/aT&mZ.m'1JI9rz!&W.f*9nzvQA.*gXCC:CJw}$	~OVS9a_|ruh&a>I	wWg2)l:dWc	4bd/L>x;8	U(G\7 DGTVTvx]Jw)B;TRI(	l	AAD$Grfqv.y. k	^P2if9?{r#h5b&owE^>6dKdf_}K]@7[xU@Yw>>>p>>>>W
.2#=$'C >J)O&2fR2>>>>>>C>>>>>>>>@>>>>>?>>>&H9
<,n6}=>>>>>>>>>>>>>>>>>}7Bdn9  =09 $f&6
}J}B%}[r_B#8j ''@!>>>>>>>>pPTgCnCd
4d
n}xddn}6DW
_Sx}<>>?>>>>>>>C>>>>>>. >%p>%>>>>?>C>>>>>>>>>>>p}P}xBmh2pCDdg-2>>>p>>>>*M'e D >uWG=o>uWH5_h<>>>>>>>>>>>C>>>>>.k>%9W '>H?w
u)}>>>>>>>>>>>>>>>>>z59}%'>9>>W8X}M};4vl}
7T9Yd9>>>>>>>>aS/}f},
d(2pf@s
UE&?r]}>?WWW=>>>>>>>>>>>>>>>>>>>>%?&j?9%>>>>>>>>>");let H=|I:usize|1usize<<G[I/3]/[1,5,25][I%3]%5;let mut J=std::io::stdin().J().map(Result::unwrap);while let Some(mut K)=J.U().filter(|K|K!="END"){let(mut L,mut M,mut N)=(Vec::from_iter(97..123),6,0);while M>0&&K.contains('_'){let O=A(&format!("`{K}`"));let P=C(&O);if L.len()==20{N=C(&G[..P%815])*P%99991}let I=(0..L.len()).min_by_key(|&I|{let mut E=0;for S in O.windows(3){let R=|Q|H(S[0]*26+Q-125)*H(S[2]*26+Q+603);if S[1]<96{E+=R(L[I])*387420489/L.iter().fold(0,|E,&T|E+R(T))}}!(E/(3124+(0..L[I]).fold(1,|E,_|E*N%99991)))});println!("{}",L.remove(I.unwrap())as u8 as char);let U=J.U().unwrap();M-=(U==K)as u8;K=U}}}